// The way that an event takes: https://dom.spec.whatwg.org/#event-path

/**
 * @typedef {object} Stop
 * @property {any} object Whose listeners are called.
 * @property {any} target The event's target as seen from there, since a shadow tree may hide the true one.
 * @property {any} relatedTarget Likewise.
 * @property {boolean} inShadowTree
 *
 * @typedef {object} Activation What a click does to its target.
 * @property {() => void} [before] Before the listeners, as a checkbox flips.
 * @property {() => void} [canceled] After them, if one prevented the default.
 * @property {() => void} run After them otherwise.
 *
 * @typedef {object} Route
 * @property {Stop[]} stops From the target outwards.
 * @property {Activation | undefined} activation
 * @property {(observer: any, object: any) => boolean} isVisible False for what a closed tree hides from `composedPath`.
 */

/** A method `(event) => EventTarget | null`: the next target on the event's way up. */
const GET_PARENT = Symbol('get the parent');
/** A method `(event) => Route`, for a target whose route takes more than `GET_PARENT`. */
const GET_ROUTE = Symbol('get the route');

const always = () => true;

/** @type {(target: any, event: unknown, relatedTarget: unknown) => Route} */
function routeOf(target, event, relatedTarget) {
  if (target[GET_ROUTE]) return target[GET_ROUTE](event);
  const stops = [];
  for (let object = target; object; object = object[GET_PARENT]?.(event)) {
    stops.push({ object, target, relatedTarget, inShadowTree: false });
  }
  return { stops, activation: undefined, isVisible: always };
}

module.exports = { GET_PARENT, GET_ROUTE, routeOf };
