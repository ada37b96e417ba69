// Uses the playground as a learner would, on the static site and from `tickscope play`: see tools/checks/playground.

import './keeping.mjs';
import './truth.mjs';
import './learning.mjs';
import './watching.mjs';
