// The page of `tickscope view`: one run, with the reader's place in the address, as in `#step=4.2&quiz`.

import { byId, fill, hostName } from './dom.js';
import { createPlayer } from './player.js';
import { unpack } from './run.js';
import { readData } from './unpack.js';

/** @param {import('./data.js').Data} data */
function startView(data) {
  const run = unpack(data);
  const readAddress = () => new URLSearchParams(location.hash.slice(1));
  let quiz = data.quiz || readAddress().has('quiz');

  const player = createPlayer({
    onMove: () => history.replaceState(null, '', `#step=${player.place()}${quiz ? '&quiz' : ''}`),
    onView(view) {
      quiz = view === 'quiz';
      player.load(run, { quiz, place: quiz ? '0' : player.place() });
    },
  });
  const openAddress = () => player.load(run, { quiz, place: readAddress().get('step') ?? '0' });
  addEventListener('hashchange', () => {
    // An address can begin a quiz, but can't end one.
    quiz ||= readAddress().has('quiz');
    openAddress();
  });

  const name = run.files[0]?.name ?? 'program';
  document.title = `${name} · tickscope`;
  fill(byId('name'), name);
  fill(byId('host'), hostName(run.host));
  player.listing.setSheets(run.files.map((file, index) => ({ ...file, id: `${index}`, title: file.name })));
  openAddress();
}

startView(await readData(byId('data')));
