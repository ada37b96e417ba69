// TextEncoder, TextDecoder, atob, btoa and crypto.
import { show } from './lib/ruler.mjs';

const bytes = (...values) => new Uint8Array(values);
show('encode', () => [...new TextEncoder().encode('aé😀\ud800')]);
show('encodeInto', () => Object.values(new TextEncoder().encodeInto('a😀é', new Uint8Array(6))));
show('split character', () => {
  const decoder = new TextDecoder();
  return [decoder.decode(bytes(0xe4, 0xb8), { stream: true }), decoder.decode(bytes(0xad, 0xe4)), decoder.decode()];
});
show('BOM', () => [false, true].map((ignoreBOM) => new TextDecoder('utf8', { ignoreBOM }).decode(bytes(239, 187, 191)).length));
show('fatal', () => new TextDecoder('utf-8', { fatal: true }).decode(bytes(0xff)));
show('GBK', () => [new TextDecoder('GBK').encoding, new TextDecoder('gbk').decode(bytes(0xd6, 0xd0))]);
show('part of a buffer', () => new TextDecoder('utf-16').decode(new DataView(bytes(0, 0, 97, 0).buffer, 2)));
show('unknown label', () => new TextDecoder('morse'));
for (const text of ['ÿ\0a', '中', null]) show(`btoa ${escape(text)}`, () => btoa(text));
for (const text of [' YW Jj\n', 'YQ', 'YR==', 'YQ=', 'Y', '/w==', '_w==']) show(`atob ${escape(text)}`, () => atob(text));
show('UUID', () => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
show('random', () => new Set(crypto.getRandomValues(new Uint32Array(8))).size);
show('random floats', () => crypto.getRandomValues(new Float32Array(1)));
for (const algorithm of ['SHA-1', 'sha-256', { name: 'SHA-384' }, 'SHA-512', 'MD5']) {
  const digest = crypto.subtle.digest(algorithm, new TextEncoder().encode('abc'));
  console.log(await digest.then((hash) => btoa(String.fromCharCode(...new Uint8Array(hash))), (error) => error.name));
}
