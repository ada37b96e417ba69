// A fixture's outside world, from the `.scenario.toml` beside it.
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';

/**
 * @typedef {{ latency?: string, status?: number, json?: unknown, text?: string, fail?: boolean }} Reply
 * @typedef {Reply & { url: string, method?: string, replies?: Reply[] }} Route
 * @typedef {object} Input
 * @property {string} [at]
 * @property {string} [click]
 * @property {{ into: string, text: string, every?: string }} [type]
 * @property {string | { key: string, in?: string }} [press]
 * @typedef {{ input: Input[], route: Route[] }} Scenario
 */

/**
 * @param {string} file
 * @returns {Scenario}
 */
export function readScenario(file) {
  return { input: [], route: [], ...(existsSync(file) ? parse(readFileSync(file, 'utf8')) : {}) };
}

/** "200ms" or "2s" in milliseconds. A range, "50ms..300ms", gives its middle, as in `tickscope run`. */
export function millis(duration = '0ms') {
  const [low, high = low] = duration.split('..').map((end) => {
    const parts = /^([\d.]+)(ms|s)$/.exec(end.trim());
    if (!parts) throw new Error(`cannot read the duration "${duration}": use ms or s`);
    return Number(parts[1]) * (parts[2] === 's' ? 1000 : 1);
  });
  return (low + high) / 2;
}

/**
 * Answers requests from the routes. It counts each route's requests, so every run needs its own.
 * @param {Route[]} routes
 * @returns {(method: string, url: string) => Reply | undefined}
 */
export function router(routes) {
  const answered = routes.map(() => 0);
  return (method, url) => {
    const index = routes.findIndex(
      (route) => (route.method ?? method).toUpperCase() === method && wildcard(route.url).test(url),
    );
    if (index < 0) return undefined;
    const { replies = [{}], ...defaults } = routes[index];
    return { ...defaults, ...replies[Math.min(answered[index]++, replies.length - 1)] };
  };
}

/** @param {string} pattern */
function wildcard(pattern) {
  return new RegExp(`^${pattern.replace(/[.?+^$()[\]{}|\\]/g, '\\$&').replaceAll('*', '.*')}$`);
}
