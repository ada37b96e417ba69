// https://nodejs.org/docs/latest-v20.x/api/util.html#utilparseargsconfig

const { codedError } = require('./errors.js');

/**
 * @typedef {Record<string, { type: string, short?: string, multiple?: boolean, default?: unknown } | undefined>} Options
 * @typedef {{ kind: string, index: number, name?: string, rawName?: string, value?: string, inlineValue?: boolean }} Token
 */

/** @type {(code: string, message: string) => Error} */
const refusal = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @type {(args: string[], options: Options) => Token[]} */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  const nameOf = (/** @type {string} */ short) =>
    Object.keys(options).find((name) => options[name]?.short === short) ?? short;
  let hasEnded = false;
  for (let index = 0; index < args.length; index++) {
    const text = args[index];
    /** @type {(name: string, rawName: string, inline: string | undefined) => void} */
    const add = (name, rawName, inline) => {
      const takesNext = inline === undefined && options[name]?.type === 'string' && index + 1 < args.length;
      const inlineValue = takesNext ? false : inline === undefined ? undefined : true;
      tokens.push({
        kind: 'option',
        name,
        rawName,
        index,
        value: takesNext ? args[++index] : inline,
        inlineValue,
      });
    };
    if (hasEnded || !/^-./.test(text)) tokens.push({ kind: 'positional', index, value: text });
    else if (text === '--') hasEnded = tokens.push({ kind: 'option-terminator', index }) > 0;
    else if (text.startsWith('--')) {
      const [, name, inline] = /** @type {string[]} */ (/^--(.[^=]*)(?:=(.*))?$/s.exec(text));
      add(name, `--${name}`, inline);
    } else {
      for (let at = 1; at < text.length; at++) {
        const takesRest = options[nameOf(text[at])]?.type === 'string';
        add(nameOf(text[at]), `-${text[at]}`, (takesRest && text.slice(at + 1)) || undefined);
        if (takesRest) break;
      }
    }
  }
  return tokens;
}

/** @type {(token: Token, type: string | undefined) => void} */
function checkOption({ rawName, value, inlineValue }, type) {
  if (!type) throw refusal('UNKNOWN_OPTION', `Unknown option '${rawName}'`);
  if (type === 'boolean' && value !== undefined)
    throw refusal('INVALID_OPTION_VALUE', `Option '${rawName}' does not take an argument`);
  if (type === 'string' && value === undefined)
    throw refusal('INVALID_OPTION_VALUE', `Option '${rawName} <value>' argument missing`);
  if (inlineValue === false && /^-./.test(`${value}`))
    throw refusal('INVALID_OPTION_VALUE', `Option '${rawName}' argument is ambiguous.`);
}

/** @param {any} [config] */
function parseArgs({
  args = require('./process.js').complete().argv.slice(2),
  strict = true,
  ...config
} = {}) {
  /** @type {Options} */
  const options = { __proto__: null, ...config.options };
  const [tokens, values, positionals] = [
    tokenize(args, options),
    Object.create(null),
    /** @type {unknown[]} */ ([]),
  ];
  for (const token of tokens) {
    if (token.kind === 'positional' && !(config.allowPositionals ?? !strict))
      throw refusal(
        'UNEXPECTED_POSITIONAL',
        `Unexpected argument '${token.value}'. This command does not take positional arguments`,
      );
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.name === undefined) continue;
    const isNegated = config.allowNegative && token.name.startsWith('no-') && token.value === undefined;
    const name = isNegated ? token.name.slice('no-'.length) : token.name;
    if (strict) checkOption(token, options[name]?.type);
    const value = token.value ?? !isNegated;
    values[name] = options[name]?.multiple ? [...(values[name] ?? []), value] : value;
  }
  for (const [name, option] of Object.entries(options))
    if (option?.default !== undefined) values[name] ??= option.default;
  return { values, positionals, ...(config.tokens && { tokens }) };
}

module.exports = { parseArgs };
