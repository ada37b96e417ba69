// A Uint8Array goes to base64 and hex, and back.
// in: chromium
const bytes = new Uint8Array([251, 255, 0, 1]);
console.log(bytes.toBase64(), bytes.toBase64({ alphabet: 'base64url', omitPadding: true }), bytes.toHex());
console.log(Uint8Array.fromBase64('+/8 AAQ').join(), Uint8Array.fromHex('FbfF').join());
console.log(JSON.stringify(bytes.setFromBase64('AQIDBAUG')), bytes.join());
for (const [text, lastChunkHandling] of [['AQ', 'strict'], ['AR==', 'strict'], ['AQIDAQ', 'stop-before-partial'], ['A']]) {
  try { console.log(Uint8Array.fromBase64(text, { lastChunkHandling }).join()); } catch (error) { console.log(error.name); }
}
try { bytes.setFromHex('09zz'); } catch (error) { console.log(error.name, bytes.join()); }
