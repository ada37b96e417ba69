// Waits that could overlap: requests, timers, two in one statement, and two that need only a third.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const getJson = async (url) => (await fetch(url)).json();

async function warmUp() {
  await fetch('/a'); // finds: serial-awaits
  await fetch('/b');
}

async function bodies() {
  const first = await fetch('/c'); // finds: serial-awaits
  const c = await first.json();
  console.log('got', c.id);
  const second = await fetch('/d');
  return [c, await second.json()];
}

const sum = async () => (await sleep(30, 1)) + (await sleep(50, 2)); // finds: serial-awaits

async function profile() {
  const { id } = await getJson('/user');
  const orders = await getJson(`/orders/${id}`); // finds: serial-awaits
  const friends = await getJson(`/friends/${id}`);
  return { orders, friends };
}

warmUp().then(bodies).then(sum).then(profile);
