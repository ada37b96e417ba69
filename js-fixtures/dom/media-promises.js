// `play()` is rejected by `pause()`, by `load()` and by a source that fails, and fulfilled once playing has begun.
// in: chromium,firefox
// quiet: 800
const header = 'RIFF\x24\x7d\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\0\x7d\0\0';
const silence = `data:audio/wav;base64,${btoa(header + '\x80'.repeat(32000))}`;

async function watch(title, src, act) {
  console.log('--', title);
  const video = Object.assign(document.createElement('video'), { muted: true, src });
  for (const type of ['play', 'pause', 'playing', 'emptied', 'error']) video.addEventListener(type, () => console.log(type));
  const playing = video.play();
  act(video);
  console.log('paused:', video.paused);
  console.log(await playing.then(() => 'fulfilled', (error) => error.name));
  await new Promise((resolve) => setTimeout(resolve, 200));
  return video;
}

(async () => {
  await watch('pause', silence, (video) => video.pause());
  await watch('load', silence, (video) => video.load());
  await watch('missing', '/missing.webm', () => {});
  const video = await watch('play', silence, () => {});
  video.pause();
})();
