// Drives the page of `tickscope view` in a real browser, one browser for all the topics: see tools/checks/page.

import './stepping.mjs';
import './truth.mjs';
import './flags.mjs';
import './timeline.mjs';
import './quiz.mjs';
