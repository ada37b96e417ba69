// An abort signal does stop a request, and a response that is in time clears the deadline.
// quiet: 500
async function fetchWithin(ms, url) {
  const controller = new AbortController();
  const deadline = setTimeout(() => controller.abort(), ms);
  const outcome = await fetch(url, { signal: controller.signal }).then(
    (response) => response.status,
    (error) => error.name,
  );
  clearTimeout(deadline);
  console.log(url, outcome, 'aborted:', controller.signal.aborted);
}

fetchWithin(2000, '/quick').then(() => fetchWithin(50, '/slow'));
