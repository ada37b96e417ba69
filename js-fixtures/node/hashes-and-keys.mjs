// in: node node26
import crypto from 'node:crypto';
import { promisify } from 'node:util';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
for (const name of ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'RSA-SHA512'])
  console.log(crypto.createHash(name).update('a').update('62', 'hex').digest('base64'), crypto.createHmac(name, 'key').update('ab').digest('hex'));
console.log(hex(crypto.pbkdf2Sync('password', 'salt', 3, 24, 'sha1')));
console.log(hex(crypto.hkdfSync('sha256', 'secret', 'salt', 'info', 20)));
console.log(hex(await promisify(crypto.scrypt)('password', 'salt', 16, { N: 16 })));

const { subtle } = crypto.webcrypto;
const bytes = Buffer.from('secret');
const base = await subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
const derivation = { name: 'PBKDF2', hash: 'SHA-256', salt: bytes, iterations: 2 };
const key = await subtle.deriveKey(derivation, base, { name: 'HMAC', hash: 'SHA-256' }, true, ['sign', 'verify']);
const signature = await subtle.sign('HMAC', key, bytes);
console.log(hex(signature), await subtle.verify('HMAC', key, signature, bytes), (await subtle.exportKey('jwk', key)).k);
await subtle.sign('HMAC', base, bytes).catch((error) => console.log(error.name));
