// Reads the part of Fluent (https://projectfluent.org) that the page's messages use: variables, and plurals by `$count`.

const MESSAGE = /^([\w-]+) = (.*(?:\n .*)*)/gm;
const PLURAL = /\{ \$count ->\s*\[one\] (.*)\s*\*\[other\] (.*)\s*\}/;

/** @param {string} source */
export function readMessages(source) {
  const messages = new Map(Array.from(source.matchAll(MESSAGE), ([, id, text]) => [id, text]));

  /** @type {(id: string, values?: Record<string, string | number>) => string} */
  return (id, values = {}) => {
    const message = messages.get(id);
    if (message === undefined) throw new Error(`there is no message ${id}`);
    return message
      .replace(PLURAL, (_, one, other) => (values.count === 1 ? one : other))
      .replace(/\{ \$(\w+) \}/g, (_, name) => values[name].toLocaleString('en'));
  };
}
