// What tickscope asks of one run of Playwright, and the log through which it is answered.

const { appendFileSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

/**
 * `Job` and `Order` of `src/playwright/round.rs`.
 * @typedef {{ late: string, ms: number, behind: string[] }} Order
 * @type {{ package: string, reveals: boolean, orders: Record<string, Order | undefined> }}
 */
const job = JSON.parse(readFileSync(join(__dirname, 'job.json'), 'utf8'));

/** @param {object} event `Event` of `src/playwright/round.rs`. */
const log = (event) => appendFileSync(join(__dirname, 'events.jsonl'), `${JSON.stringify(event)}\n`);

module.exports = { job, log };
