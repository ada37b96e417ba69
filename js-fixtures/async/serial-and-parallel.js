// Awaiting requests one by one adds their waits up; `Promise.all` overlaps them and keeps their order.
// quiet: 400
async function get(name) {
  console.log('ask for', name);
  const text = await (await fetch(`/api/${name}`)).text();
  console.log('got', name);
  return text;
}

async function main() {
  const weather = await get('weather');
  const news = await get('news');
  console.log('serial:', weather, news);
  console.log('parallel:', ...(await Promise.all([get('weather'), get('news')])));
}

main();
