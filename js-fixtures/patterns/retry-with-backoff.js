// Each attempt has a deadline, and the pause between attempts doubles, with jitter.
// quiet: 700
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function attempt(url) {
  const response = await Promise.race([fetch(url), sleep(250)]);
  if (!response?.ok) throw new Error(response ? `status ${response.status}` : 'no answer in time');
  return response.text();
}

async function retry(url, attemptsLeft, pause) {
  try {
    return await attempt(url);
  } catch (error) {
    if (attemptsLeft === 1) throw error;
    console.log(`${error.message}: pausing for up to ${pause} ms`);
    await sleep(pause * (1 - Math.random() / 2));
    return retry(`${url}&again`, attemptsLeft - 1, pause * 2);
  }
}

retry('/api/stock?item=1', 3, 20).then(console.log);
