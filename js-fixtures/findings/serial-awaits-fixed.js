// Waits that overlap already, or whose order matters.
// in: none
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const getJson = async (url) => (await fetch(url)).json();
let token;
const getToken = async () => (token = (await getJson('/token')).id);
const getInbox = () => getJson(`/inbox?token=${token}`);

const examples = {
  async together() {
    const [a, b] = [getJson('/a'), getJson('/b')];
    return [await a, await b, await Promise.all([getJson('/c'), getJson('/d')])];
  },
  async dependent() {
    const user = await getJson('/user');
    const url = `/orders/${user.id}`;
    return await getJson(url);
  },
  async sharedState() {
    const first = await getToken();
    return [first, await getInbox()];
  },
  async guarded() {
    const access = await getJson('/access');
    if (!access.id) return null;
    return await getJson('/secret');
  },
  async writeThenRead() {
    const saved = await fetch('/notes', { method: 'POST' });
    return [saved, await fetch('/notes')];
  },
  async pauses() {
    await sleep(20);
    await sleep(30);
  },
  async rateLimited() {
    for (const url of ['/e', '/f']) {
      const response = await fetch(url);
      await sleep(50);
    }
  },
};

(async () => {
  for (const example of Object.values(examples)) await example();
})();
