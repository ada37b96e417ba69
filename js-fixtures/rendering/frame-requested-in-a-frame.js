// Callbacks of one frame share a timestamp; one requested during a frame waits for the next.
// in: chromium,firefox
// quiet: 400
let firstFrame;
requestAnimationFrame((time) => {
  firstFrame = time;
  requestAnimationFrame((later) => console.log('nested, in the same frame:', later === firstFrame));
  cancelAnimationFrame(cancelled);
});
const cancelled = requestAnimationFrame(() => console.log('cancelled'));
requestAnimationFrame((time) => console.log('sibling, in the same frame:', time === firstFrame));
