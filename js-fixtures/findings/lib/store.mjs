// What the fixtures import.
const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

export function save(item) {
  return sleep(30, item);
}

export default async function publish(item) {
  await sleep(30);
  return item;
}
