// Loads an HTML page: parses up to each script, runs it, and goes on.

/** @import { TreeNode } from './types.js' */
const loop = require('native:loop');
const { page } = require('./lifecycle.js');
const { Parser } = require('./parser.js');
const { prepare } = require('./scripts.js');
const { document, tell } = require('./tree.js');

const parser = new Parser(document);
/** The page's own markup that is still to be parsed. */
let unread = '';
/** Markup from `document.write` that waits behind a script's file. */
let written = '';
let blocked = false;

/** @param {string} html */
function load(html) {
  unread = html;
  resume();
}

function resume() {
  blocked = false;
  parseWritten(written, true);
  while (!blocked) {
    const { script, rest } = feed(unread, true);
    unread = rest;
    if (!script) return loop.finishParsing();
    handleScript(script, true);
  }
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
        if (!blocked) resume();
      };
    }),
  );
}

/** @param {() => void} run */
function withInsertionPoint(run) {
  const outer = page.write;
  page.write = (html) => parseWritten(written + html, false);
  run();
  page.write = outer;
}

module.exports = { load };
