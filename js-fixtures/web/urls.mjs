// URL and URLSearchParams.
import { show } from './lib/ruler.mjs';

const PARTS = ['href', 'origin', 'protocol', 'username', 'password', 'host', 'port', 'pathname', 'search', 'hash'];
for (const [input, base] of [
  ['HTTPS://Ann:p w@例え.test:443/a/../b c?q=é#x y'],
  ['../up?', 'http://a.test:8080/one/two/three'],
  ['mailto:ann@a.test'],
  ['/no-base'],
  ['x', 'not a base'],
]) {
  show(input, () => PARTS.map((part) => new URL(input, base)[part]));
}
const url = new URL('http://a.test/?b=2&a=1&b=3');
const params = url.searchParams;
show('set', () => (params.set('b', 'x y&z'), params.append('é', '~*'), url.href));
show('sort', () => (params.sort(), url.search));
show('search resets the parameters', () => ((url.search = '??k=v+w%ZZ'), [...params]));
show('emptied', () => (params.delete('?k'), url.href));
show('setters', () => Object.assign(url, { protocol: 'https', port: 'x', host: 'b.test:1', pathname: 'p q', hash: 'h' }));
show('record', () => `${new URLSearchParams({ a: 1, b: [2, 3], c: '\ud800' })}`);
show('bad pair', () => new URLSearchParams([['a']]));
show('has', () => [new URLSearchParams('a=1').has('a', '2'), new URLSearchParams('a=1&&b').size, URL.canParse('x')]);
