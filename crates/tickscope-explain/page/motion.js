// Moves each card from where it was to where it is, so that the eye can follow a callback around the loop.

const GLIDE = { duration: 320, easing: 'cubic-bezier(0.3, 0, 0.2, 1)' };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {HTMLElement} root */
function places(root) {
  const cards = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll('[data-key]'));
  return new Map(
    [...cards].map((card) => {
      return [card.dataset.key, { card, list: card.parentElement, box: card.getBoundingClientRect() }];
    }),
  );
}

/** @param {DOMRect} box */
function keyframe({ left, top, width, height }) {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

/**
 * A list clips its cards, so between two lists a copy flies above the page.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function fly(card, from, to) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  copy.classList.add('flying');
  copy.ariaHidden = 'true';
  copy.style.setProperty('--track', getComputedStyle(card).getPropertyValue('--track'));
  document.body.append(copy);
  copy.animate([keyframe(from), keyframe(to)], GLIDE).addEventListener('finish', () => copy.remove());
  card.animate({ opacity: [0, 0] }, GLIDE);
}

/**
 * @param {HTMLElement} root
 * @param {boolean} animate
 * @param {() => void} change Redraws the cards under `root`. The same `data-key` means the same card.
 */
export function withMotion(root, animate, change) {
  for (const copy of document.querySelectorAll('.flying')) copy.remove();
  if (!animate || reducedMotion.matches) return change();
  const before = places(root);
  change();
  for (const [key, { card, list, box }] of places(root)) {
    const old = before.get(key);
    if (!old) card.animate({ opacity: [0, 1], scale: [0.85, 1] }, GLIDE);
    else if (old.list !== list) fly(card, old.box, box);
    else card.animate({ translate: [`${old.box.x - box.x}px ${old.box.y - box.y}px`, '0 0'] }, GLIDE);
  }
}
