// Fetches what elements refer to: a file under the root if there is one, or else a scenario's route.

const native = require('native:dom');
const loop = require('native:loop');
const { address: pageAddress, base, baseUrl } = require('../web/address.js');

/** Even a local file takes a moment, so a 0 ms timer usually comes first. */
const FILE_LATENCY = 1;
const SLOWEST_FILE = 100;

/** @typedef {{ url: string, body?: ArrayBuffer }} Resource It has a body unless the loop can read it itself. */
/** @typedef {(resource: Resource | null) => void} Done Runs in a task; null for a failure. */

/** @type {Map<string, (done: Done) => void>} Fetches that began ahead of the parser, and how to wait for each. */
const preloads = new Map();

/** @type {(url: string) => string | null} */
const resolveUrl = (url) => native.resolveUrl(url, baseUrl());

/** @param {string} href */
function offerBase(href) {
  base.href ??= resolveUrl(href);
}

/** @type {(url: string | null) => string | undefined} Undefined for another origin. */
function pathOf(url) {
  const { origin } = pageAddress;
  return url?.startsWith(`${origin}/`) ? url.slice(origin.length).replace(/[?#].*/, '') : undefined;
}

/** @param {string} url */
const isLocal = (url) => url.startsWith('data:') || native.hasFile(pathOf(url) ?? '');

/** @type {(address: string) => string} Empty unless it names a file under the root. */
const readLocal = (address) => native.readFile(pathOf(resolveUrl(address)) ?? '') ?? '';

/** @type {(kind: string, url: string) => boolean} No route is proposed for a script that should be the page's own. */
const isMissing = (kind, url) =>
  kind === 'script' && pathOf(url) !== undefined && !isLocal(url) && !loop.isAnswered(url);

/** @type {(label: string, delay: number, steps: () => void) => void} */
function arriveAfter(label, delay, steps) {
  loop.queueTask(
    { source: 'network', label, delay, minDelay: 0, maxDelay: SLOWEST_FILE, wait: 'load' },
    steps,
  );
}

/** @type {(kind: string, url: string | null, label: string, done: Done) => void} */
function start(kind, url, label, done) {
  if (url === null || isMissing(kind, url)) return arriveAfter(label, FILE_LATENCY, () => done(null));
  if (isLocal(url)) return arriveAfter(label, FILE_LATENCY, () => done({ url }));
  if (url.startsWith('blob:')) {
    const body = require('../web/object-urls.js').read(url)?.[1];
    return arriveAfter(label, FILE_LATENCY, () => done(body ? { url, body } : null));
  }
  loop.request('GET', url, [], null, (reply) =>
    done(reply && reply.status < 300 ? { url, body: reply.body } : null),
  );
}

/**
 * The page's `load` event waits for the fetch.
 * @param {'script' | 'img' | 'link' | 'media'} kind
 * @param {string} address
 * @param {Done} done
 * @returns {() => void} Abandons it.
 */
function fetchResource(kind, address, done) {
  const release = loop.holdLoading('complete');
  let isWanted = true;
  /** @type {Done} */
  const finish = (resource) => {
    if (isWanted) done(resource);
    release();
  };
  const url = address ? resolveUrl(address) : null;
  const preloaded = preloads.get(`${kind} ${url}`);
  preloads.delete(`${kind} ${url}`);
  if (preloaded) preloaded(finish);
  else start(kind, url, `${kind} ${address.slice(0, 80)} arrives`, finish);
  return () => {
    isWanted = false;
    release();
  };
}

/** @type {(kind: 'script' | 'link', address: string) => void} */
function preload(kind, address) {
  const url = resolveUrl(address);
  const label = `${kind} ${address.slice(0, 80)} arrives`;
  if (url === null || preloads.has(`${kind} ${url}`)) return;
  // A file is there by the time that it is wanted, with no task of its own until then.
  /** @type {Resource | null | undefined} */
  let arrived = isLocal(url) ? { url } : undefined;
  if (!arrived && !loop.isAnswered(url)) return;
  /** @type {Done} */
  let waiter = (resource) => void (arrived = resource);
  if (!arrived) start(kind, url, label, (resource) => waiter(resource));
  preloads.set(`${kind} ${url}`, (done) => {
    const resource = arrived;
    if (resource === undefined) waiter = done;
    else arriveAfter(label, 0, () => done(resource));
  });
}

module.exports = { fetchResource, isLocal, isMissing, offerBase, preload, readLocal, resolveUrl };
