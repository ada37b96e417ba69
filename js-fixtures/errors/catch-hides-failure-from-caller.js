// A function that neither returns nor rethrows its chain tells its caller nothing.
function save() {
  Promise.reject(new Error('disk full')).catch((error) => console.log('logged:', error.message));
}

(async () => {
  console.log('save returned', save());
  console.log('the caller reports success');
})();
