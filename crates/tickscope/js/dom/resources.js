// Fetches what elements refer to: a file under the root if there is one, or else a scenario's route.

/** @import { TreeNode } from './types.js' */
const native = require('native:dom');
const loop = require('native:loop');
const { fireAt } = require('./fire.js');
const { attributeOf } = require('./tree.js');

/** Even a local file takes a moment, so a 0 ms timer usually comes first. */
const FILE_LATENCY = 1;

/** @type {(url: string) => string | null} UNSUPPORTED: `<base>`. */
const resolveUrl = (url) => native.resolveUrl(url, loop.pageUrl);

/** @type {(url: string | null) => string | undefined} Undefined for another origin. */
function pathOf(url) {
  const root = /** @type {string} */ (resolveUrl('/'));
  return url?.startsWith(root) ? url.slice(root.length - 1).replace(/[?#].*/, '') : undefined;
}

/** @type {(address: string) => string} Empty unless it names a file under the root. */
const readLocal = (address) => native.readFile(pathOf(resolveUrl(address)) ?? '') ?? '';

/**
 * The page's `load` event waits for the fetch.
 * @param {'script' | 'img' | 'link' | 'media'} kind
 * @param {string} address
 * @param {(resource: { path?: string, body?: ArrayBuffer } | null) => void} done Runs in a task; null for a failure.
 */
function fetchResource(kind, address, done) {
  const release = loop.holdLoading('complete');
  /** @type {typeof done} */
  const finish = (resource) => {
    done(resource);
    release();
  };
  const url = address ? resolveUrl(address) : null;
  const path = pathOf(url);
  if (url && !(path && native.hasFile(path))) {
    loop.request(kind, 'GET', url, [], null, (reply) => finish(reply && reply.status < 300 ? reply : null));
  } else {
    const label = `${kind} ${address} arrives`;
    loop.queueTask({ source: 'network', label, delay: FILE_LATENCY }, () => finish(path ? { path } : null));
  }
}

/** @param {TreeNode} link Fetched only for the sake of its events. DEVIATION: a sheet's rules apply at once. */
function loadLink(link) {
  const href = attributeOf(link, 'href');
  if (!href || !/stylesheet|preload|prefetch/i.test(attributeOf(link, 'rel') ?? '')) return;
  fetchResource('link', href, (resource) => fireAt(link, resource ? 'load' : 'error'));
}

module.exports = { resolveUrl, readLocal, fetchResource, loadLink };
