// XML, read and written: https://www.w3.org/TR/xml/
// UNSUPPORTED: entities that a doctype declares.

/** @import { TreeNode } from './types.js' */
/** @typedef {Record<string, string | null | undefined>} Namespaces By prefix; the default one's is empty. */
const { defineInterface } = require('../web/idl.js');
const { nodeOf } = require('./node.js');
const tree = require('./tree.js');

const XMLNS = 'http://www.w3.org/2000/xmlns/';
const TOKEN =
  /([^<]+)|<!--([^]*?)-->|<!\[CDATA\[([^]*?)\]\]>|<\?([^\s?]+)\s*([^]*?)\?>|<!DOCTYPE\s+([^\s>[]+)(?:[^>[]|\[[^\]]*\])*>|<\/([^\s>]+)\s*>|<([^\s/>!?<]+)((?:\s+[^\s=/>]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*)\s*(\/?)>|</g;
const ATTRIBUTE = /([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
/** @type {Record<string, string | undefined>} */
const CHARACTERS = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;', '\t': '&#9;' };
/** @type {Namespaces} */
const PREDEFINED = Object.assign(Object.create(null), {
  xml: 'http://www.w3.org/XML/1998/namespace',
  xmlns: XMLNS,
});

/** @type {(text: string) => string} */
const unescape = (text) =>
  text.replace(/&(?:#x([\da-f]+);|#(\d+);|(\w+);)?/gi, (reference, hex, decimal, name) => {
    const code = hex ? parseInt(hex, 16) : +decimal;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : CHARACTERS[name];
    if (typeof character !== 'string') throw new SyntaxError(`'${reference}' is not a known entity`);
    return character;
  });

/** @type {(name: string, namespaces: Namespaces) => [prefix: string | null, localName: string, namespace: string | null]} */
function resolve(name, namespaces) {
  const [localName, prefix = null] = name.split(':').toReversed();
  if (prefix && !namespaces[prefix]) throw new SyntaxError(`the prefix of '${name}' is not defined`);
  return [prefix, localName, namespaces[prefix ?? ''] || null];
}

/** @type {(document: TreeNode, name: string, written: string, outer: Namespaces) => [TreeNode, Namespaces]} */
function openElement(document, name, written, outer) {
  const pairs = [...written.matchAll(ATTRIBUTE)].map((it) => [it[1], unescape(it[2] ?? it[3])]);
  const namespaces = Object.create(outer);
  for (const [key, value] of pairs) if (/^xmlns(:|$)/.test(key)) namespaces[key.slice(6)] = value;
  const [prefix, localName, namespace] = resolve(name, namespaces);
  const element = Object.assign(tree.createElement(document, localName, namespace), {
    prefix,
    started: true,
  });
  for (const [key, value] of pairs) {
    if (tree.hasAttribute(element, key)) throw new SyntaxError(`the attribute '${key}' is repeated`);
    const [itsPrefix, itsName, itsNamespace] = resolve(key, namespaces);
    const own = key === 'xmlns' ? XMLNS : itsPrefix && itsNamespace;
    tree.changeAttribute(element, { name: key, localName: itsName, namespace: own, value }, value);
  }
  return [element, namespaces];
}

/** @type {(document: TreeNode, xml: string) => void} Throws a SyntaxError unless it is well formed. */
function build(document, xml) {
  /** @type {[node: TreeNode, namespaces: Namespaces, name?: string][]} */
  const open = [[document, PREDEFINED]];
  let hasRoot = false;
  for (const token of xml.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    const [, text, comment, cdata, target, instruction, doctype, closed, name, attributes, slash] = token;
    const [parent, namespaces, openName] = open[open.length - 1];
    /** @type {(type: number, nodeName: string, data?: string) => void} */
    const add = (type, nodeName, data) =>
      tree.append(parent, tree.createNode(document, type, nodeName, data));
    if (name && (openName || !hasRoot)) {
      const [element, inner] = openElement(document, name, attributes, namespaces);
      tree.append(parent, element);
      hasRoot = true;
      if (!slash) open.push([element, inner, name]);
    } else if (closed && closed === openName) open.pop();
    else if (text && openName) add(tree.TEXT, '#text', unescape(text));
    else if (cdata !== undefined && openName) add(tree.TEXT, '#cdata-section', cdata);
    else if (comment !== undefined) add(tree.COMMENT, '#comment', comment);
    else if (doctype) add(tree.DOCTYPE, doctype);
    else if (target && target !== 'xml') add(tree.PROCESSING_INSTRUCTION, target, instruction);
    else if (!target && (!text || text.trim())) throw new SyntaxError(`'${token[0]}' is out of place`);
  }
  if (open.length > 1 || !hasRoot) throw new SyntaxError('the document ends too soon');
}

/** @type {(xml: string, contentType: string) => TreeNode} A malformed one gets a `parsererror` element, as in a browser. */
function parseXml(xml, contentType) {
  const document = Object.assign(tree.createDocument(), { isXml: true, contentType });
  try {
    build(document, xml);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const report = tree.createElement(document, 'parsererror');
    tree.setText(report, `This page contains the following errors: ${error.message}`);
    const root = tree.childrenOf(document).find((node) => node.type === tree.ELEMENT) ?? document;
    tree.splice(root, report, root.first);
  }
  return document;
}

/** @type {(text: string, special: RegExp) => string} */
const escape = (text, special) => text.replace(special, (character) => ENTITIES[character]);

/** @type {(element: TreeNode, outer: Namespaces) => string} It declares the namespaces that it needs. */
function serializeElement(element, outer) {
  const namespaces = Object.create(outer);
  const pairs = element.attributes.map(({ name, value }) => [name, value]);
  for (const [key, value] of pairs) if (/^xmlns(:|$)/.test(key)) namespaces[key.slice(6)] = value;
  const prefixed = element.attributes.filter((it) => it.namespace && it.name !== it.localName);
  const used = prefixed.map((it) => ({ prefix: it.name.split(':')[0], namespace: it.namespace }));
  for (const { prefix, namespace } of [...used, element]) {
    if ((namespaces[prefix ?? ''] || null) === namespace || (!prefix && Object.hasOwn(namespaces, '')))
      continue;
    namespaces[prefix ?? ''] = namespace;
    pairs.unshift([prefix ? `xmlns:${prefix}` : 'xmlns', namespace ?? '']);
  }
  const name = element.prefix ? `${element.prefix}:${element.name}` : element.name;
  const start = name + pairs.map(([key, value]) => ` ${key}="${escape(value, /[&<>"\n\t]/g)}"`).join('');
  const inside = serializeChildren(element.content ?? element, namespaces);
  if (!inside && !element.tag) return `<${start}/>`;
  return require('./serializer.js').isVoid(element) ? `<${start} />` : `<${start}>${inside}</${name}>`;
}

/** @type {(node: TreeNode, namespaces?: Namespaces) => string} */
const serializeChildren = (node, namespaces) =>
  tree
    .childrenOf(node)
    .map((child) => serializeXml(child, namespaces))
    .join('');

/** @type {(node: TreeNode, namespaces?: Namespaces) => string} https://w3c.github.io/DOM-Parsing/#xml-serialization */
function serializeXml(node, namespaces = PREDEFINED) {
  if (node.type === tree.ELEMENT) return serializeElement(node, namespaces);
  if (node.name === '#cdata-section') return `<![CDATA[${node.data}]]>`;
  if (node.type === tree.TEXT) return escape(node.data, /[&<>]/g);
  if (node.type === tree.DOCUMENT || node.type === tree.FRAGMENT) return serializeChildren(node, namespaces);
  return require('./serializer.js').outerHtmlOf(node);
}

class XMLSerializer {
  /** @param {unknown} node */
  serializeToString(node) {
    return serializeXml(nodeOf(node));
  }
}
defineInterface(XMLSerializer);

module.exports = { XMLSerializer, parseXml, serializeChildren, serializeXml };
