// in: node node26
const { win32 } = require('node:path');
const querystring = require('node:querystring');
const url = require('node:url');

for (const text of ['HTTP://u%40:p@Example.com:80/a b?c=1&c=2#d', '/a\\b?x', '//host/path', 'mailto:a@b.c', 'http://[::1]:8'])
  console.log(JSON.stringify(url.parse(text, true)));
console.log(url.format({ protocol: 'http', hostname: '::1', port: 8, pathname: 'a#', query: { b: [1, 2] } }));
console.log(url.resolve('/one/two', 'three'), url.resolve('http://a/b/c', '../d?e'), url.resolve('a/b', 'c'));
console.log(JSON.stringify(querystring.parse('a=1+2&a=%zz&b&=c')), querystring.stringify({ a: ['é', 1], b: null }));
console.log(win32.join('C:\\a', '../b', 'c/'), win32.resolve('C:\\a', 'D:\\b', 'c'), win32.relative('C:\\a\\b', 'c:\\A\\c'));
console.log(JSON.stringify(win32.parse('\\\\server\\share\\a/b.txt')), win32.isAbsolute('C:a'), win32.dirname('C:\\a'));
