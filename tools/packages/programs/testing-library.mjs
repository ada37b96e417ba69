// Testing Library: simulated typing waits a timer between keys, and `findBy` wakes on a MutationObserver.
// in: chromium
import { screen } from '@testing-library/dom';
import { userEvent } from '@testing-library/user-event';

document.body.innerHTML =
  '<form><label>Name <input></label><button>Greet</button></form><div role="status"></div>';
const input = screen.getByLabelText('Name');
input.addEventListener('input', () => {
  console.log('input', input.value);
  setTimeout(() => console.log('timer of input'));
});
input.addEventListener('change', () => console.log('change'));
document.forms[0].addEventListener('submit', (event) => {
  event.preventDefault();
  setTimeout(() => {
    screen.getByRole('status').textContent = `Hello ${input.value}`;
    queueMicrotask(() => console.log('microtask of the greeting'));
  }, 30);
});
const user = userEvent.setup();
await user.type(input, 'Al');
await user.click(screen.getByRole('button', { name: 'Greet' }));
console.log('clicked');
console.log('found', (await screen.findByText(/Hello/)).outerHTML);
