// A scenario's `storage_state`.

/** @param {string} json `StorageState` of `src/scenario/storage_state.rs`. */
function restore(json) {
  const { cookies, localStorage: items } = JSON.parse(json);
  for (const [key, value] of items) require('../web/storage.js').localStorage.setItem(key, value);
  for (const { name, value, path, expires, httpOnly } of cookies) {
    const expiry = expires < 0 ? Infinity : expires * 1000;
    require('../dom/cookies.js').storeCookie({ name, value, path, expiry, httpOnly });
  }
}

module.exports = { restore };
