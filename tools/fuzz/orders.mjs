// Programs that print labels from callbacks of every kind. Delays that differ lie well apart, since real timers wobble.

/** @import { Grammar } from './tree.mjs' */

const DELAY = '«0¦0¦0¦40¦90»';

const EVERYWHERE = [
  'queueMicrotask(() => { $Body });',
  'Promise.resolve().then(() => { $Body })«¦.then(() => {})».finally(() => { $Body });',
  'Promise.«all¦race¦any¦allSettled»([0, Promise.resolve()]).then(() => { $Body });',
  'new Promise((resolve) => resolve(«Promise.resolve()¦{ then: (go) => go() }»)).then(() => { $Body });',
  '(async () => { await «0¦Promise.resolve()¦(async () => Promise.resolve())()»; $Body })();',
  '(async () => { for await (const _ of (async function* () { yield«¦* » [0]; })()) { $Body } })();',
  `setTimeout(() => { $Body }, ${DELAY});`,
  '{ let n = 0; const id = setInterval(() => { console.log("T$#"); if (++n === 2) { clearInterval(id); $Body } }, «0¦25»); }',
  '{ const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { port1.close(); $Body }; port2.postMessage(0); }',
  '{ const target = new EventTarget(); target.addEventListener("x", () => { $Body }); target.dispatchEvent(new Event("x")); }',
  '{ const control = new AbortController(); AbortSignal.any([control.signal]).onabort = () => { $Body }; control.abort(); }',
  'new ReadableStream({ start: (c) => c.enqueue(0) })«¦.pipeThrough(new TransformStream())».getReader().read().then(() => { $Body });',
  'new WritableStream().getWriter().«write(0)¦close()».then(() => { $Body });',
  'new Response("0").«text¦json¦arrayBuffer»().then(() => { $Body });',
];

const IN_NODE = [
  'process.nextTick(() => { $Body });',
  'setImmediate(() => { $Body });',
  `require("node:timers/promises").«setImmediate()¦setTimeout(40)».then(() => { $Body });`,
  '{ const events = require("node:events"), bus = new events(); events.once(bus, "x").then(() => { $Body }); bus.emit("x"); }',
  'require("node:fs").stat(__filename, () => { $Body });',
  'require("node:stream").Readable.from([0, 1]).«on¦once»("«data¦end¦close»", () => { $Body }).resume();',
  '{ const { Readable, PassThrough, Writable, pipeline } = require("node:stream"); pipeline(Readable.from(["a", "b"]), «¦new PassThrough({ highWaterMark: 1 }), »new Writable({ highWaterMark: 1, write(chunk, _, done) { console.log("W$#"); «done()¦queueMicrotask(done)¦setImmediate(done)»; } }), () => { $Body }); }',
  '{ const stream = new (require("node:stream").PassThrough)(); stream.on("«finish¦end¦close»", () => { $Body }).end("a").«resume¦destroy»(); }',
  '{ const input = new (require("node:stream").PassThrough)(); require("node:readline").createInterface({ input }).on("«line¦close»", () => { $Body }); input.end("a"); }',
  'new (require("node:async_hooks").AsyncLocalStorage)().run(0, () => { $Body });',
];

const element = (/** @type {string} */ tag) =>
  `const node = document.body.appendChild(document.createElement("${tag}"));`;

const IN_A_PAGE = [
  'requestAnimationFrame(() => { $Body });',
  'addEventListener("message", ({ data }) => { if (data === $#) { $Body } }); postMessage($#);',
  `scheduler.postTask(() => { $Body }, { priority: "«user-blocking¦user-visible¦background»", delay: ${DELAY} });`,
  'scheduler.yield().then(() => { $Body });',
  `{ const signal = (globalThis.kept$# = AbortSignal.timeout(${DELAY})); signal.onabort = () => { $Body }; }`,
  'fetch("/«fast¦slow»?$#")«¦.then((response) => response.json())».then(() => { $Body });',
  'fetch("/down?$#").catch(() => { $Body });',
  '{ const control = new AbortController(); fetch("/slow?$#", control).catch(() => { $Body }); control.abort(); }',
  '{ const request = new XMLHttpRequest(); request.open("GET", "/«fast¦slow»?$#"); request.onloadend = () => { $Body }; request.send(); }',
  `{ ${element('p')} new MutationObserver(() => { $Body }).observe(node, { attributes: true }); node.title = "x"; }`,
  `{ ${element('details')} node.ontoggle = () => { $Body }; node.open = true; }`,
  `{ ${element('button')} node.addEventListener("«click¦focus»", () => { $Body }, { once: true }); node.focus(); node.click(); }`,
  `{ ${element('dialog')} node.onclose = () => { $Body }; node.show(); node.close(); }`,
  `{ ${element('x-$#')} customElements.define("x-$#", class extends HTMLElement { connectedCallback() { $Body } }); }`,
  `{ ${element('div')} node.attachShadow({ mode: "open" }).innerHTML = "<slot>"; node.shadowRoot.firstChild.onslotchange = () => { $Body }; node.append("x"); }`,
  'addEventListener("hashchange", ({ newURL }) => { if (newURL.endsWith("#$#")) { $Body } }); location.hash = $#;',
  '{ const lost = Promise.reject(); addEventListener("unhandledrejection", (event) => { if (event.promise === lost) { event.preventDefault(); $Body } }); }',
];

const SOURCES = [
  'worker.addEventListener("message", ({ data }) => { if (data === $#) { $Body } }); worker.postMessage($#);',
  'socket.addEventListener("message", () => { $Body }, { once: true }); socket.send("ping");',
  'database.transaction("s", "readwrite").objectStore("s").«put(0, $#)¦get(0)¦count()».onsuccess = () => { $Body };',
  '{ const work = database.transaction("s", "readwrite"); work.objectStore("s").put(0, $#); work.oncomplete = () => { $Body }; }',
  'navigator.locks.request("«a¦b»", () => { $Body });',
  '{ const channel = (globalThis.kept$# = new BroadcastChannel("$#")); channel.onmessage = () => { $Body }; new BroadcastChannel("$#").postMessage(0); }',
  `{ ${element('p')} node.append("x"); const watch = new «Resize¦Intersection»Observer(() => { watch.disconnect(); $Body }); watch.observe(node); }`,
  '{ const feed = new EventSource("/feed?$#"); feed.onmessage = () => { feed.close(); $Body }; }',
  'requestAnimationFrame(() => { $Body });',
];

/** The worker, the socket and the database are ready before the program starts. */
const SOURCES_START = `const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = ({ data }) => postMessage(data); postMessage(0);"])));
const socket = new WebSocket(\`ws://\${location.host}/room?\`);
const opening = indexedDB.open(\`\${Math.random()}\`);
let database;
opening.onupgradeneeded = () => (database = opening.result).createObjectStore("s");
const ready = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
Promise.all([ready(worker, "message"), ready(socket, "open"), ready(opening, "success")]).then(() => setTimeout(() => {
$Body\n$Task\n$Task
}, 50));`;

/** A page's program starts once the page has come to rest: from a timer, or from one of the scenario's steps. */
const PAGE_STARTS = [
  'setTimeout(() => {\n$Body\n$Task\n$Task\n}, 150);',
  '// step: click\ndocument.body.innerHTML = "<input>";\naddEventListener("click", (event) => { if (!event.isTrusted) return;\n$Body\n$Task\n$Task\n});',
  '// step: type\ndocument.body.innerHTML = "<input>";\naddEventListener("«keydown¦input¦keyup»", () => {\n$Body\n$Task\n$Task\n});',
];

/** @type {(starts: string[], tasks: string[]) => Grammar} */
const grammarOf = (starts, tasks) => ({
  Program: { leaves: [], branches: starts },
  Body: {
    leaves: ['console.log("L$#");'],
    branches: ['console.log("L$#"); $Task', 'console.log("L$#"); $Task $Task'],
  },
  Task: { leaves: [''], branches: tasks },
});

export const pageOrders = grammarOf(PAGE_STARTS, [...EVERYWHERE, ...IN_A_PAGE]);
export const sourceOrders = grammarOf([SOURCES_START], [...EVERYWHERE, ...SOURCES, ...SOURCES]);
export const nodeOrders = grammarOf(['$Body\n$Task\n$Task'], [...EVERYWHERE, ...IN_NODE]);

/** @param {string} program */
export function scenarioFor(program) {
  const steps = { click: 'click = "input"', type: 'type = { into = "input", text = "a" }' };
  const routes = {
    fast: 'latency = "65ms"\njson = 0',
    slow: 'latency = "115ms"\njson = 0',
    down: 'latency = "65ms"\nfail = true',
    feed: 'latency = "115ms"\nheaders = { content-type = "text/event-stream" }\nchunks = ["data: 0\\n\\n"]',
  };
  const socket = '[[socket]]\nurl = "/room*"\nlatency = "65ms"\nreplies = [{ to = "ping", text = "pong" }]\n';
  return [
    ...Object.entries(steps).flatMap(([name, step]) =>
      program.includes(`// step: ${name}`) ? `[[step]]\n${step}\n` : [],
    ),
    ...Object.entries(routes).flatMap(([name, reply]) =>
      program.includes(`"/${name}?`) ? `[[route]]\nurl = "/${name}*"\n${reply}\n` : [],
    ),
    ...(program.includes('/room?') ? [socket] : []),
  ].join('\n');
}
