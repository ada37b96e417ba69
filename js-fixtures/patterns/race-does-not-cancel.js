// Losing a race against a deadline doesn't stop a request.
// quiet: 400
const request = fetch('/api/report').then((response) =>
  console.log('the response arrives:', response.status),
);
const deadline = new Promise((_, reject) => setTimeout(reject, 50, 'too slow'));

Promise.race([request, deadline]).catch(console.log);
