// In Chromium no timer gets in between `DOMContentLoaded` and `load`.
// in: chromium
document.addEventListener('DOMContentLoaded', () => {
  console.log('DOMContentLoaded');
  setTimeout(() => console.log('its timer'));
});
addEventListener('load', () => console.log('load'));
