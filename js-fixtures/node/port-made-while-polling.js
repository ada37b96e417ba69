// A port that is made during the poll phase is first served in the next lap of the loop.
// in: node
function message(steps) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    steps();
  };
  port2.postMessage(null);
}
message(() => {
  console.log('first port');
  message(() => console.log('new port'));
});
setImmediate(() => console.log('immediate'));
