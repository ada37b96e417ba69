#!/usr/bin/env node
// Copies each lesson's program from its fixture. With --check, fails if one is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const file = new URL('../../crates/tickscope-explain/playground/lessons.json', import.meta.url);
const before = readFileSync(file, 'utf8');

/** @param {string} name */
function read(name) {
  const path = new URL(`../../js-fixtures/${name}`, import.meta.url);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** @param {string} text Comments hold the recorder's settings and the output, and the lesson has its own words. */
const withoutRemarks = (text) => text.replace(/^ *\/\/.*\n/gm, '').replace(/^<link rel=.icon.*\n/m, '');

const lessons = JSON.parse(before).map((/** @type {{ fixture: string }} */ lesson) => {
  const text = read(lesson.fixture);
  if (!text) throw new Error(`there is no fixture ${lesson.fixture}`);
  return {
    ...lesson,
    text: withoutRemarks(text),
    scenario: read(lesson.fixture.replace(/\.\w+$/, '.scenario.toml')) ?? '',
  };
});
if (!process.argv.includes('--check'))
  writeFileSync(
    file,
    await format(JSON.stringify(lessons), { filepath: `${file}`, ...(await resolveConfig(file)) }),
  );
else if (JSON.stringify(lessons) !== JSON.stringify(JSON.parse(before)))
  throw new Error('a lesson differs from its fixture; run tools/playground/lessons.mjs');
