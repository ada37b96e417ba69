// Which module of the platform supplies which global.
import { readFileSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import ts from 'typescript';

const PLATFORM = new URL('../../crates/tickscope/js/', import.meta.url);
/** Where two export a name, the earlier folder has the global. */
const FOLDERS = ['web', 'xhr', 'dom', 'indexed-db'];

/** @type {(source: ts.SourceFile) => string[]} */
function exportsOf(source) {
  return source.statements.flatMap((statement) => {
    const it = ts.isExpressionStatement(statement) && statement.expression;
    if (!it || !ts.isBinaryExpression(it) || it.left.getText(source) !== 'module.exports') return [];
    return ts.isObjectLiteralExpression(it.right)
      ? it.right.properties.flatMap((p) => p.name?.getText(source) ?? [])
      : [];
  });
}

/**
 * An export that has the name of one of Chromium's interfaces is that global. A module lists any others after
 * `@global`, or after `@liveGlobal` if each read and assignment must reach it. There, `*` stands for the names that no
 * module gives in full.
 * @param {string[]} names Chromium's globals.
 * @returns {Map<string, { module: string, isLive: boolean }>}
 */
export function suppliers(names) {
  const modules = FOLDERS.flatMap((folder) =>
    readdirSync(new URL(folder, PLATFORM)).map((file) => `${folder}/${file}`),
  );
  const claims = [...modules.filter((it) => it.endsWith('.js')), 'worker/worker.js'].flatMap((module) => {
    const text = readFileSync(new URL(module, PLATFORM), 'utf8');
    const exported = exportsOf(ts.createSourceFile(module, text, ts.ScriptTarget.Latest));
    const tagged = [...text.matchAll(/@(global|liveGlobal) ([\w *]+?)(?: \*\/)?$/gm)].flatMap(
      ([, tag, list]) => list.split(' ').map((name) => ({ name, module, isLive: tag === 'liveGlobal' })),
    );
    const interfaces = exported.filter((name) => /^[A-Z]/.test(name) && names.includes(name));
    return [...interfaces.map((name) => ({ name, module, isLive: false })), ...tagged];
  });
  const found = new Map();
  for (const claim of claims.filter(({ name }) => !name.includes('*'))) {
    if (!names.includes(claim.name)) throw new Error(`${claim.module}: Chromium has no global ${claim.name}`);
    const other = found.get(claim.name);
    if (!other) found.set(claim.name, claim);
    else if (dirname(other.module) === dirname(claim.module))
      throw new Error(`both ${other.module} and ${claim.module} supply ${claim.name}`);
  }
  for (const claim of claims.filter(({ name }) => name.includes('*'))) {
    const pattern = new RegExp(`^${claim.name.replace('*', '.*')}$`);
    for (const name of names) if (pattern.test(name) && !found.has(name)) found.set(name, claim);
  }
  return found;
}
