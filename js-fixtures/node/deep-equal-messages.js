// in: node node26
const { isDeepStrictEqual } = require('node:util');

console.log(isDeepStrictEqual(new Request('http://a/'), new Request('http://a/')));
console.log(isDeepStrictEqual(new Request('http://a/'), new Request('http://b/')));
console.log(isDeepStrictEqual(new Response(null, { status: 404 }), new Response()));
