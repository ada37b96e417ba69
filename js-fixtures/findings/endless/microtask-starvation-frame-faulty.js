// A loop of `queueMicrotask` starves a frame.
// in: none
requestAnimationFrame(() => console.log('frame'));
const spin = () => queueMicrotask(spin); // finds: microtask-starvation
spin();
