// `try` sees a rejection only through `await`.
// in: chromium,firefox
addEventListener('unhandledrejection', (event) => console.log('unhandled:', event.reason));

async function attempt() {
  try {
    Promise.reject('not awaited');
    await Promise.reject('awaited');
  } catch (reason) {
    console.log('caught:', reason);
  }
}
attempt();
