// A network failure is caught by `catch`, by `try`, or last of all by the window.
// quiet: 400
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  console.log('the window:', event.reason.name);
});

async function main() {
  await fetch('/api/down').catch((error) => console.log('catch:', error.name));
  try {
    await fetch('/api/down');
  } catch (error) {
    console.log('try:', error.name);
  }
  fetch('/api/down');
}
main();
