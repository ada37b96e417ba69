// Bytes come back whole through each format, and bad ones are an error of the stream.
// in: chromium,node
// quiet: 1500
const through = (body, stream) => new Response(new Blob([body]).stream().pipeThrough(stream));
(async () => {
  for (const format of ['gzip', 'deflate']) {
    const packed = await through('tick'.repeat(500), new CompressionStream(format)).arrayBuffer();
    const text = await through(packed, new DecompressionStream(format)).text();
    const half = through(packed.slice(0, 20), new DecompressionStream(format));
    console.log(format, packed.byteLength < 100, text.length, await half.text().catch(() => 'cut short'));
  }
})();
