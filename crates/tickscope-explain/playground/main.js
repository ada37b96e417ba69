// Holds the draft and the view, and asks the engine whenever either changes.

import { byId, element, fill } from '../page/dom.js';
import { HOSTS, showHosts, showOrders } from './comparisons.js';
import { coursePanel } from './course.js';
import {
  BLANK,
  draftOfFile,
  placeOf,
  questionOf,
  readLink,
  storeDraft,
  storedDraft,
  writeLink,
} from './draft.js';
import { editorPanel } from './editor.js';
import { serverEngine, wasmEngine } from './engines.js';
import { copyLink, frameFor, saveDrawing } from './sharing.js';
import { stepperPanel } from './stepper.js';
import { language, say, translateDocument } from './words.js';

/**
 * @import { Draft } from './draft.js'
 * @import { Answer, Project } from './protocol.js'
 */

const TYPING_PAUSE_MS = 300;
const WATCH_PERIOD_MS = 600;

const engine = document.documentElement.dataset.engine === 'wasm' ? wasmEngine() : serverEngine();
const [hostPicker, kindPicker] = /** @type {HTMLSelectElement[]} */ ([byId('host'), byId('kind')]);
const stepper = stepperPanel();
const editor = editorPanel((part, text) => edit({ [part]: text }, TYPING_PAUSE_MS));
let draft = BLANK;
let [view, step] = ['steps', 'end'];
let [timer, isAsking, isStale] = [0, false, false];

/** @type {(text: string, isProblem?: boolean) => void} */
function tell(text, isProblem = false) {
  fill(byId('status'), text).className = isProblem ? 'problem' : '';
}

/** @type {(next: Draft, nextView?: string, nextStep?: string) => void} */
function open(next, nextView = view, nextStep = 'end') {
  [draft, view, step] = [next, nextView, nextStep];
  editor.show(draft, true);
  refresh();
}

/** @type {(changes: Partial<Draft>, pause?: number) => void} */
function edit(changes, pause = 0) {
  [draft, step] = [{ ...draft, schedule: '', ...changes }, 'end'];
  // A link that stayed would win over the edit after a reload.
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  storeDraft(draft);
  editor.show(draft);
  clearTimeout(timer);
  timer = setTimeout(refresh, pause);
}

/** One question at a time; what changes meanwhile is asked afterwards. */
async function refresh() {
  hostPicker.value = draft.host;
  kindPicker.value = draft.name.slice(draft.name.lastIndexOf('.'));
  document.body.dataset.view = view;
  for (const tab of byId('views').querySelectorAll('button')) tab.ariaPressed = String(tab.value === view);
  isStale = isAsking;
  if (isAsking) return;
  isAsking = true;
  document.body.ariaBusy = 'true';
  tell(say('running'));
  const { marks = [], refusal, trouble } = await askForView(draft);
  isAsking = false;
  if (isStale) return refresh();
  document.body.ariaBusy = 'false';
  // A finding could give the quiz's answer away.
  const shown = marks.filter(({ kind }) => view !== 'quiz' || (refusal && kind === 'error'));
  editor.mark(
    shown.flatMap((mark) => [placeOf(draft, mark) ?? []].flat().map((place) => ({ ...mark, ...place }))),
  );
  tell(
    trouble ? say(trouble) : (refusal ?? (draft.schedule ? say('otherOrder') : '')),
    !!(trouble ?? refusal),
  );
}

/** @type {(asked: Draft) => Promise<Answer>} */
async function askForView(asked) {
  if (view === 'hosts') {
    const answers = [];
    for (const host of Object.keys(HOSTS))
      answers.push(await engine.ask(questionOf({ ...asked, host, schedule: '' }, 'lines')));
    showHosts(answers, (host) => open({ ...asked, host, schedule: '' }, 'steps'));
    return (
      answers.find(({ trouble }) => trouble) ?? {
        marks: answers[Object.keys(HOSTS).indexOf(asked.host)]?.marks,
      }
    );
  }
  const answer = await engine.ask(
    questionOf(asked, view === 'steps' ? 'page' : view === 'quiz' ? 'quiz' : 'orders'),
  );
  if (answer.report) showOrders(answer.report, (schedule) => open({ ...asked, schedule }, 'steps'));
  if (answer.page && !isStale) stepper.show(answer.page, view === 'quiz' && step === 'end' ? '0' : step);
  return answer;
}

/** @param {Project} known */
async function watch(known) {
  await new Promise((resolve) => setTimeout(resolve, WATCH_PERIOD_MS));
  const saved = (await engine.project()) ?? known;
  const isEdited = saved.text !== known.text || saved.scenario !== known.scenario;
  if (isEdited) open(draftOfFile(saved.name, saved.text, saved.scenario, draft.host));
  else if (saved.stamp !== known.stamp) refresh();
  watch(saved);
}

function openLink() {
  const link = readLink(location.hash);
  document.body.classList.toggle('embedded', link.embedded);
  byId('full').setAttribute('href', location.href.replace(/&embed=?/, ''));
  if (link.draft) open(link.draft, link.quiz ? 'quiz' : 'steps', link.step || 'end');
  return !!link.draft;
}

const fragment = () => writeLink(draft, { step: stepper.step(), ...(view === 'quiz' && { quiz: '' }) });

document.documentElement.lang = language;
translateDocument();
fill(
  hostPicker,
  ...Object.entries(HOSTS).map(([value, name]) => Object.assign(element('option', '', name), { value })),
);
hostPicker.onchange = () => edit({ host: hostPicker.value });
kindPicker.onchange = () => edit({ name: draft.name.replace(/\.\w*$/, kindPicker.value) });
for (const tab of byId('views').querySelectorAll('button')) tab.onclick = () => open(draft, tab.value);
byId('share').onclick = async () => tell(await copyLink(fragment(), (url) => url));
byId('embed').onclick = async () => tell(await copyLink(fragment(), frameFor));
byId('drawing').onclick = async () => {
  const { svg } = await engine.ask(questionOf(draft, 'drawing'));
  if (svg) saveDrawing(svg);
};
byId('language').onclick = () => location.assign(`?lang=${language === 'zh' ? 'en' : 'zh'}${fragment()}`);
addEventListener('hashchange', openLink);

const [project, course] = await Promise.all([
  engine.project(),
  coursePanel((lesson) =>
    open(
      draftOfFile(lesson.fixture.split('/')[1], lesson.text, lesson.scenario, lesson.host),
      lesson.view ?? 'steps',
      '0',
    ),
  ),
]);
if (!openLink()) {
  const own = project
    ? draftOfFile(project.name, project.text, project.scenario, project.host)
    : storedDraft();
  if (own) open(own);
  else course.open(1);
}
if (project) watch(project);
