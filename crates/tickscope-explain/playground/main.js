// Holds what is open, and keeps the address true to it, so that a reload shows what the reader last saw.
//
// An address names its program by `lesson=3`, `program=KEY` or `file`, or holds it, as `script=…`. Then come the
// settings that differ from that program's, the view, and `step`.

import { byId, element, fill } from '../page/dom.js';
import { createPlayer } from '../page/player.js';
import { language, say } from '../page/words.js';
import { HOSTS } from './comparisons.js';
import { loadLessons, showLesson } from './course.js';
import { BLANK, changesIn, draftOf, draftOfFile, questionOf } from './draft.js';
import { editorPanel } from './editor.js';
import { serverEngine, wasmEngine } from './engines.js';
import { showChoices } from './picker.js';
import { previewPanel } from './preview.js';
import { resultsPanel } from './results.js';
import { copy, frameFor, saveDrawing } from './sharing.js';
import { newKey, openShelf } from './shelf.js';

/**
 * @import { Draft } from './draft.js'
 * @import { Project } from './protocol.js'
 */

const TYPING_PAUSE_MS = 300;
const WATCH_PERIOD_MS = 800;
const OTHER_VIEWS = ['quiz', 'hosts', 'orders'];

const isStatic = document.documentElement.dataset.engine === 'wasm';
const engine = isStatic ? wasmEngine() : serverEngine();
const [markup, lessons, shelf, firstProject] = await Promise.all([
  fetch('page/player.html').then((response) => response.text()),
  loadLessons(),
  openShelf(engine.disk),
  engine.project(),
]);
document.body.insertAdjacentHTML('beforeend', markup);

let project = firstProject;
/** The start of the address, which is empty for a link, and the program that it names. */
let [origin, base] = ['', BLANK];
/** @type {import('./results.js').Wanted} */
let wanted = { draft: BLANK, view: 'steps', place: '0', isEdit: false };
/** The lesson whose point is shown. It stays while the reader changes its program. */
let lessonNumber = 0;
let [timer, remark] = [0, ''];

const player = createPlayer({
  onView: (view) => want({ view, place: view === 'quiz' ? '0' : wanted.place }),
  onMove() {
    if (document.body.ariaBusy === 'true' || !player.place()) return;
    wanted.place = player.place();
    writeAddress();
  },
});
const editor = editorPanel(player.listing, (part, text) => edit({ [part]: text }, TYPING_PAUSE_MS));
const preview = previewPanel((step) => addToScenario(`[[step]]\n${step}`, say('step-added', { step })));
const results = resultsPanel(engine, player, editor, {
  wanted: () => wanted,
  stepThrough: (changes, place) => want({ draft: { ...wanted.draft, ...changes }, view: 'steps', place }),
  addToScenario,
  onAnswer: (trouble) => tell(trouble ? say(trouble) : remark),
});
const [hostPicker, extensionPicker, programPicker] = /** @type {HTMLSelectElement[]} */ (
  ['host', 'extension', 'programs'].map(byId)
);

/** @param {string} text */
function tell(text) {
  const back = element('button', 'chip', say('back-to-usual'));
  back.onclick = () => want({ draft: { ...wanted.draft, schedule: '' }, place: '0' });
  fill(byId('status'), ...(text || !wanted.draft.schedule ? [text] : [say('other-order'), ' ', back]));
}

/** @param {boolean} isWhole It holds the program, for another reader. */
function fragment(isWhole = !origin) {
  const { draft, view } = wanted;
  const place = (document.body.ariaBusy === 'false' && player.place()) || wanted.place;
  const program = isWhole ? { script: '', ...changesIn(draft) } : changesIn(draft, base);
  const fields = new URLSearchParams({ ...program, step: place, ...(view !== 'steps' && { [view]: '' }) });
  if (lessonNumber && origin.startsWith('program=') && !isWhole) fields.set('lesson', `${lessonNumber}`);
  return `#${isWhole ? '' : `${origin}&`}${fields}`;
}

function writeAddress() {
  const isEmbedded = document.body.classList.contains('embedded');
  history.replaceState(null, '', fragment() + (isEmbedded ? '&embed' : ''));
  byId('full').setAttribute('href', fragment(true));
}

/** @type {(changes: Partial<typeof wanted>, pause?: number) => void} */
function want(changes, pause = 0) {
  wanted = { ...wanted, isEdit: false, ...changes };
  const { draft, view } = wanted;
  document.body.ariaBusy = 'true';
  if (!wanted.isEdit) remark = '';
  hostPicker.value = draft.host;
  extensionPicker.value = draft.name.slice(draft.name.lastIndexOf('.'));
  player.showView(view);
  editor.show(draft);
  preview.show(draft.html);
  showLesson(lessons[lessonNumber - 1]);
  showChoices({ file: project?.name, programs: shelf.list(), lessons }, origin);
  // While the reader types, the address changes only if it must.
  if (!pause || !origin || !location.hash.startsWith(`#${origin}&`)) writeAddress();
  clearTimeout(timer);
  timer = setTimeout(results.refresh, pause);
}

/** @type {(changes: Partial<Draft>, pause?: number, news?: string) => void} A lesson, a link or the file becomes a program of the reader's own. */
function edit(changes, pause = 0, news = '') {
  const draft = { ...wanted.draft, schedule: '', ...changes };
  const key = shelf.save(new URLSearchParams(origin).get('program') ?? newKey(), wanted.draft, draft);
  [origin, base, remark] = key ? [`program=${key}`, draft, news] : ['', BLANK, say('unsaved')];
  want({ draft, place: wanted.view === 'quiz' ? '0' : 'end', isEdit: true }, pause);
}

/** @type {(table: string, news?: string) => void} */
function addToScenario(table, news) {
  edit({ scenario: `${wanted.draft.scenario.trimEnd()}\n\n${table}\n`.trimStart() }, 0, news);
}

/** @param {Partial<Draft>} changes To look at a lesson or a link on another host makes no copy of it. */
function changeSetting(changes) {
  if (origin.startsWith('program=')) edit(changes);
  else want({ draft: { ...wanted.draft, schedule: '', ...changes }, place: '0' });
}

/** @type {(fields: URLSearchParams) => [origin: string, base: Draft]} With no name in it, the file or the latest program. */
function programAt(fields) {
  if (fields.has('script') || fields.has('html')) return ['', BLANK];
  const [lesson, key, programs] = [
    lessons[Number(fields.get('lesson')) - 1],
    fields.get('program'),
    shelf.list(),
  ];
  if (key && /^draft[a-z\d]*$/.test(key))
    return [`program=${key}`, programs.find((it) => it.key === key)?.draft ?? BLANK];
  if (lesson) return [`lesson=${Number(fields.get('lesson'))}`, lesson.draft];
  if (project) return ['file', draftOfFile(project.name, project.text, project.scenario, project.host)];
  return programs[0] ? [`program=${programs[0].key}`, programs[0].draft] : ['lesson=1', lessons[0].draft];
}

/** @param {string} address */
function open(address) {
  const fields = new URLSearchParams(address);
  [origin, base] = programAt(fields);
  lessonNumber = Number(new URLSearchParams(origin).get('lesson') ?? fields.get('lesson'));
  const lesson = lessons[lessonNumber - 1];
  const usualView = lesson && !fields.has('step') ? lesson.view : 'steps';
  const view = OTHER_VIEWS.find((name) => fields.has(name)) ?? usualView;
  const draft = draftOf(Object.fromEntries(fields), base);
  player.unload();
  editor.open(draft);
  want({ draft, view, place: fields.get('step') || (lesson || view === 'quiz' ? '0' : 'end') });
}

/** @param {Project} known */
async function watch(known) {
  await new Promise((resolve) => setTimeout(resolve, WATCH_PERIOD_MS));
  project = (await engine.project()) ?? known;
  if (project.text !== known.text || project.scenario !== known.scenario) {
    open(`file&${new URLSearchParams({ host: wanted.draft.host, [wanted.view]: '' })}`);
  } else if (project.stamp !== known.stamp || results.hasFailed()) await results.refresh(true);
  watch(project);
}

const link = () => new URL(fragment(true), location.href).href;

document.title = say('title');
document.body.classList.toggle('embedded', new URLSearchParams(location.hash.slice(1)).has('embed'));
fill(hostPicker, ...Object.entries(HOSTS).map(([value, name]) => new Option(name, value)));
hostPicker.onchange = () => changeSetting({ host: hostPicker.value });
extensionPicker.onchange = () =>
  changeSetting({ name: wanted.draft.name.replace(/\.\w*$/, extensionPicker.value) });
programPicker.onchange = () => open(programPicker.value);
byId('previous').onclick = () => open(`lesson=${Math.max(1, lessonNumber - 1)}`);
byId('next').onclick = () => open(`lesson=${Math.min(lessons.length, lessonNumber + 1)}`);
byId('new').onclick = () => {
  open(`program=${newKey()}`);
  document.querySelector('textarea')?.focus();
};
byId('share').onclick = async () => tell(await copy(link()));
// `play` lets no other page frame it.
byId('embed').hidden = !isStatic;
byId('embed').onclick = async () => tell(await copy(frameFor(link())));
byId('drawing').onclick = async () => {
  const { svg } = await engine.ask(questionOf(wanted.draft, 'drawing'));
  if (svg) saveDrawing(svg);
};
byId('language').onclick = () => location.assign(`?lang=${language === 'zh' ? 'en' : 'zh'}${fragment()}`);
addEventListener('hashchange', () => open(location.hash.slice(1)));

open(location.hash.slice(1));
if (project) watch(project);
