// Asks the engine what a view needs, and shows the answer.

import { byId, fill } from '../page/dom.js';
import { unpack } from '../page/run.js';
import { HOSTS, showHosts, showOrders } from './comparisons.js';
import { questionOf } from './draft.js';
import { routeForm } from './routes.js';

/**
 * @import { createPlayer } from '../page/player.js'
 * @import { Draft } from './draft.js'
 * @import { editorPanel } from './editor.js'
 * @import { Answer, Engine } from './protocol.js'
 * @typedef {{ draft: Draft, view: string, place: string, isEdit: boolean }} Wanted
 */

/**
 * @typedef {object} Owner
 * @property {() => Wanted} wanted
 * @property {(changes: Partial<Draft>, place: string) => void} stepThrough
 * @property {(table: string) => void} addToScenario
 * @property {(trouble?: string) => void} onAnswer
 */

/**
 * @param {Engine} engine
 * @param {ReturnType<typeof createPlayer>} player
 * @param {ReturnType<typeof editorPanel>} editor
 * @param {Owner} owner
 */
export function resultsPanel(engine, player, editor, owner) {
  let [isAsking, isStale] = [false, false];
  /** @type {Answer[]} */
  let shown = [];

  /** @param {Wanted} wanted */
  async function ask({ draft, view }) {
    if (view !== 'hosts') {
      return [await engine.ask(questionOf(draft, view === 'quiz' || view === 'orders' ? view : 'steps'))];
    }
    const answers = [];
    for (const host of Object.keys(HOSTS)) {
      answers.push(await engine.ask(questionOf({ ...draft, host, schedule: '' }, 'lines')));
    }
    return answers;
  }

  /** @type {(answers: Answer[], wanted: Wanted) => void} */
  function show(answers, { draft, view, place, isEdit }) {
    const [{ run, orders, refusal }] = answers;
    player.unload();
    player.listing.hideComments(false);
    editor.showRefusal(draft, refusal);
    fill(byId('comparison'));
    if (view === 'hosts') showHosts(answers, (host) => owner.stepThrough({ host, schedule: '' }, '0'));
    if (orders) showOrders(orders, (schedule) => owner.stepThrough({ schedule }, 'race'));
    if (!run) return;
    player.load(unpack(run), {
      quiz: view === 'quiz',
      place,
      keepsStill: isEdit,
      sheetOf: editor.showFiles(draft, run.files),
      extendNote(note, { request }) {
        if (request) Object.assign(note, { open: true }).append(routeForm(request, owner.addToScenario));
      },
    });
  }

  /**
   * One question at a time; what changes meanwhile is asked afterwards.
   * @param {boolean} isRetry Nothing is known to have changed, so the same answer is not shown anew.
   * @returns {Promise<void>}
   */
  async function refresh(isRetry = false) {
    if (isAsking) {
      isStale ||= !isRetry;
      return;
    }
    [isAsking, isStale] = [true, false];
    document.body.ariaBusy = String(!isRetry);
    const wanted = owner.wanted();
    const answers = await ask(wanted);
    isAsking = false;
    if (isStale || wanted.draft !== owner.wanted().draft) return refresh();
    document.body.ariaBusy = 'false';
    if (isRetry && JSON.stringify(answers) === JSON.stringify(shown)) return;
    const trouble = answers.find((answer) => answer.trouble)?.trouble;
    if (trouble) player.unload();
    else show((shown = answers), wanted);
    owner.onAnswer(trouble);
  }

  return {
    refresh,
    /** Whether the program failed, which a file that it never got to read may change. */
    hasFailed: () =>
      shown.some(({ refusal, run }) => refusal || run?.flags.some(({ sort }) => sort === 'error')),
  };
}
