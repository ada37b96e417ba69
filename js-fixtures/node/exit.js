// `process.exit` runs the exit listeners and nothing else, not even `finally`.
// in: node
process.exitCode = 3;
process.on('exit', (code) => {
  console.log('exit', code);
  process.nextTick(() => console.log('tick after exit'));
  process.exitCode = 0;
});
process.stdout.write('no line ', () => console.log('written'));
process.stdout.write(Buffer.from('break\n'));
process.nextTick(() => console.log('tick'));
setImmediate(async () => {
  queueMicrotask(() => console.log('microtask'));
  await null;
  queueMicrotask(() => console.log('too late'));
  try {
    process.exit();
  } finally {
    console.log('finally');
  }
});
