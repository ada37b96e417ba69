// Messages on ports, broadcast channels and the window, against 0 ms timers.
// quiet: 500
import { freshTask, sleep } from './lib/ruler.mjs';

async function race(name, start) {
  await freshTask(20);
  const order = [];
  const open = [];
  const note = (text) => order.push(text);
  const listen = (port, label) => {
    open.push(port);
    port.onmessage = ({ data }) => note(`${label}${data}`);
    return port;
  };
  start(note, listen);
  await sleep(80);
  for (const port of open) port.close();
  console.log(`${name}: ${order.join(' ')}`);
}
const inBrowser = typeof window === 'object';

await race('broadcast', (note, listen) => {
  const [a, b] = ['a', 'b', 'c'].map((label) => listen(new BroadcastChannel('news'), label));
  a.postMessage(1);
  b.postMessage(2);
  a.postMessage(3);
});
await race('sender closes', (note, listen) => {
  const { port1, port2 } = new MessageChannel();
  listen(port1, 'm');
  port2.postMessage(1);
  port2.postMessage(2);
  port2.close();
  port2.postMessage(3);
});
await race('receiver closes', (note, listen) => {
  const { port1, port2 } = new MessageChannel();
  listen(port1, 'm');
  port2.postMessage(1);
  port2.postMessage(2);
  port1.close();
});
await race('closes in its listener', (note) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => (note(data), port1.close());
  port2.postMessage(1);
  port2.postMessage(2);
});
if (inBrowser) {
  await race('broadcast and timers', (note, listen) => {
    const [a] = ['a', 'b'].map((label) => listen(new BroadcastChannel('news'), label));
    a.postMessage(1);
    setTimeout(() => (note('t1'), setTimeout(() => note('t2'))));
  });
  await race('listener posts and sets timers', (note) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      note(`m${data}`);
      setTimeout(() => note(`before${data}`));
      if (data === 1) port2.postMessage(3);
      queueMicrotask(() => setTimeout(() => note(`after${data}`)));
    };
    port2.postMessage(1);
    port2.postMessage(2);
    setTimeout(() => note('t'));
  });
  await race('ping', (note) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      note(`m${data}`);
      if (data < 3) port2.postMessage(data + 1);
      setTimeout(() => note(`t${data}`));
    };
    port2.postMessage(1);
  });
  await race('window', (note) => {
    onmessage = ({ data }) => {
      note(`w${data}`);
      setTimeout(() => note(`before${data}`));
      if (data === 1) postMessage(3, '*');
      queueMicrotask(() => setTimeout(() => note(`after${data}`)));
    };
    postMessage(1, '*');
    postMessage(2, '*');
    postMessage(9, 'http://elsewhere.test');
    setTimeout(() => note('t'));
  });
  await race('window ping', (note) => {
    onmessage = ({ data }) => {
      note(`w${data}`);
      if (data < 3) postMessage(data + 1);
      setTimeout(() => note(`t${data}`));
    };
    postMessage(1);
  });
  await race('started late', (note, listen) => {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(1);
    setTimeout(() => note('t1'));
    listen(port1, 'm');
    setTimeout(() => note('t2'));
  });
  await race('AbortSignal.timeout', (note) => {
    setTimeout(() => note('t1'));
    AbortSignal.timeout(0).onabort = () => note('abort');
    setTimeout(() => note('t2'));
  });
}
