// A Babel plugin that makes an ES module the body of an async function, so that a registry of our own can link it.
// `crates/tickscope/js/test/jest-es-modules.js` supplies the function's one argument.

const HOST = '__tickscope_module__';

/** @param {{ types: any, template: any }} babel */
export function asyncModule({ types: t, template }) {
  /** @type {(method: string, ...args: unknown[]) => unknown} */
  const call = (method, ...args) => t.callExpression(template.expression.ast(`${HOST}.${method}`), args);
  /** @type {(node: any) => unknown} An identifier or a string, as a string. */
  const nameOf = (node) => t.stringLiteral(node.name ?? node.value);
  /** @type {(name: unknown, value: unknown) => unknown} */
  const exporting = (name, value) =>
    t.expressionStatement(call('export', name, t.arrowFunctionExpression([], value)));

  /** @type {(namespace: unknown, specifier: any) => unknown} What an imported or re-exported name stands for. */
  function member(namespace, specifier) {
    if (/Namespace/.test(specifier.type)) return t.cloneNode(namespace);
    const key = /Default/.test(specifier.type)
      ? t.stringLiteral('default')
      : nameOf(specifier.imported ?? specifier.local);
    return t.memberExpression(t.cloneNode(namespace), key, true);
  }

  /** @param {any} program */
  function convert(program) {
    /** @type {[unknown[], unknown[]]} Both are hoisted, and exports go first for the sake of cycles. */
    const [exports, imports] = [[], []];
    /** @type {Map<string, () => unknown>} */
    const imported = new Map();
    const statements = program.get('body');
    for (const { node } of statements.filter((/** @type {any} */ it) => it.node.source)) {
      const namespace = program.scope.generateUidIdentifier('import');
      const value = t.awaitExpression(call('import', node.source));
      imports.push(t.variableDeclaration('const', [t.variableDeclarator(namespace, value)]));
      if (t.isExportAllDeclaration(node)) imports.push(t.expressionStatement(call('exportAll', namespace)));
      for (const it of node.specifiers ?? []) {
        if (it.exported) exports.push(exporting(nameOf(it.exported), member(namespace, it)));
        else imported.set(it.local.name, () => member(namespace, it));
      }
    }
    for (const [name, value] of imported) {
      for (const use of program.scope.getBinding(name).referencePaths) {
        if (!use.isIdentifier() || use.parentPath.isExportSpecifier()) continue;
        const isCalled = use.key === 'callee' || use.key === 'tag';
        use.replaceWith(isCalled ? t.sequenceExpression([t.numericLiteral(0), value()]) : value());
      }
    }
    /** @param {any} node */
    function withoutModuleSyntax(node) {
      if (!t.isImportOrExportDeclaration(node)) return [node];
      if (node.source) return [];
      let { declaration } = node;
      if (t.isExportDefaultDeclaration(node)) {
        const id =
          (t.isDeclaration(declaration) && declaration.id) || program.scope.generateUidIdentifier('default');
        if (t.isDeclaration(declaration)) declaration.id = id;
        else declaration = t.variableDeclaration('const', [t.variableDeclarator(id, declaration)]);
        exports.push(exporting(t.stringLiteral('default'), id));
        return [declaration];
      }
      for (const { local, exported } of node.specifiers)
        exports.push(exporting(nameOf(exported), imported.get(local.name)?.() ?? local));
      for (const id of Object.values(t.getOuterBindingIdentifiers(declaration)))
        exports.push(exporting(nameOf(id), id));
      return declaration ? [declaration] : [];
    }
    const rest = program.node.body.flatMap(withoutModuleSyntax);
    program.node.body = [...exports, ...imports, ...rest];
    program.node.directives.unshift(t.directive(t.directiveLiteral('use strict')));
    program.node.interpreter = null;
  }

  return {
    visitor: {
      Program: { exit: convert },
      Import: (/** @type {any} */ path) => void path.replaceWithSourceString(`${HOST}.importLater`),
      /** @param {any} path */
      MetaProperty(path) {
        if (path.node.meta.name === 'import') path.replaceWithSourceString(`${HOST}.meta`);
      },
    },
  };
}
