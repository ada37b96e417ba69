// in: node20
const { MIMEType, styleText } = require('node:util');

const type = new MIMEType('Text/HTML; Charset="utf-8"; a=b');
type.subtype = 'plain';
type.params.set('title', 'two words');
type.params.delete('a');
console.log(`${type}`, type.essence, type.params.get('charset'), type.params.get('a'), `${type.params}`);
try {
  type.type = 'not one';
} catch (error) {
  console.log(error.code);
}

console.log(JSON.stringify(styleText(['bold', 'bgRedBright'], 'a', { validateStream: false })));
console.log(require('node:crypto').generateKeySync('hmac', { length: 70 }).symmetricKeySize);
const blob = require('node:buffer').resolveObjectURL(URL.createObjectURL(new Blob(['abc'], { type: 'a/b' })));
console.log(blob.size, blob.type, require('node:buffer').resolveObjectURL('blob:nodedata:0'));
