#!/usr/bin/env node
// Copies each lesson's program from its fixture. With --check, fails if one is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const file = new URL('../../crates/tickscope-explain/playground/lessons.json', import.meta.url);
const before = readFileSync(file, 'utf8');

/** @param {string} name */
function read(name) {
  const path = new URL(`../../js-fixtures/${name}`, import.meta.url);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** @param {string} text The recorder's settings, and the opening comment, which the lesson says in its own words. */
const withoutRemarks = (text) => text.replace(/^ *\/\/ (in|quiet):.*\n/gm, '').replace(/^(\/\/.*\n)+/, '');

const lessons = JSON.parse(before).map((/** @type {{ fixture: string }} */ lesson) => {
  const text = read(lesson.fixture);
  if (!text) throw new Error(`there is no fixture ${lesson.fixture}`);
  return {
    ...lesson,
    text: withoutRemarks(text),
    scenario: read(lesson.fixture.replace(/\.\w+$/, '.scenario.toml')) ?? '',
  };
});
const after = `${JSON.stringify(lessons, null, 2)}\n`;
if (!process.argv.includes('--check')) writeFileSync(file, after);
else if (after !== before)
  throw new Error('a lesson differs from its fixture; run tools/playground/lessons.mjs');
