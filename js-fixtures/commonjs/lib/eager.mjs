console.log('eager runs');
queueMicrotask(() => console.log("eager's microtask"));

export const name = 'eager';
