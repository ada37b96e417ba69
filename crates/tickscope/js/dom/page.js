// Loads an HTML page: parses up to each script, runs it, and goes on.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { dom } = require('../hosts/profile.js');
const { page } = require('./lifecycle.js');
const { Parser } = require('./parser.js');
const { prepare } = require('./scripts.js');
const { document, tell } = require('./tree.js');

/** @type {loop.TaskOptions} */
const PARSER_TASK = {
  source: 'network',
  label: 'the parser goes on',
  priority: 'user-blocking',
  continuation: true,
  maxDelay: 50,
  wait: 'parser',
  unnumbered: true,
};

const parser = new Parser(document);
/** The page's own markup that is still to be parsed. */
let unread = '';
/** Markup from `document.write` that waits behind a script's file. */
let written = '';
let blocked = false;
let hasScanned = false;

/** @param {string} html */
function load(html) {
  unread = html;
  resume(false);
}

/** @param {boolean} hasRunAScript In this task. */
function resume(hasRunAScript) {
  blocked = false;
  const began = loop.now();
  parseWritten(written, true);
  for (let mayYield = hasRunAScript; !blocked; mayYield = true) {
    const { script, rest } = feed(unread, true);
    unread = rest;
    if (!script) return loop.finishParsing();
    if (mayYield && loop.hasPendingTasks())
      return yieldBefore(script, loop.now() - began > (dom?.parserBudget ?? Infinity));
    handleScript(script, true);
  }
}

/**
 * A parser may let other tasks run at any point, though it usually goes straight on.
 * @param {TreeNode} script
 * @param {boolean} isOverBudget Then it does wait for the tasks that are ready.
 */
function yieldBefore(script, isOverBudget) {
  loop.queueTask(
    isOverBudget ? { ...PARSER_TASK, priority: undefined, continuation: false } : PARSER_TASK,
    () => {
      handleScript(script, true);
      if (!blocked) resume(true);
    },
  );
}

/** @type {(html: string, isOutermost: boolean) => void} */
function parseWritten(html, isOutermost) {
  written = '';
  while (html && !blocked) {
    const { script, rest } = feed(html, false);
    html = rest;
    if (script) handleScript(script, isOutermost);
  }
  written += html;
}

/** @type {Parser['feed']} */
function feed(html, isLast) {
  page.building = true;
  const fed = parser.feed(html, isLast);
  page.building = false;
  return fed;
}

/** @type {(script: TreeNode, isOutermost: boolean) => void} */
function handleScript(script, isOutermost) {
  if (isOutermost) tell.parserPaused?.();
  withInsertionPoint(() =>
    prepare(script, () => {
      blocked = true;
      return (run) => {
        const held = written;
        written = '';
        blocked = false;
        withInsertionPoint(run);
        written += held;
        if (!blocked) resume(true);
      };
    }),
  );
  if (blocked) scanAhead();
}

function scanAhead() {
  if (hasScanned) return;
  hasScanned = true;
  if (/<(script|link)/i.test(unread)) require('./preload-scanner.js').scan(unread);
}

/** @param {() => void} run */
function withInsertionPoint(run) {
  const outer = page.write;
  page.write = (html) => parseWritten(written + html, false);
  run();
  page.write = outer;
}

module.exports = { load };
