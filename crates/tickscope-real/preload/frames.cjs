// Stalls around a request for an animation frame. jsdom's frames come from an interval that Jest hides from its tests.

const { callerOf, now, reach, running, stall, wrap } = require('./points.cjs');
const { soonest } = require('./timers.cjs');

const FRAME_MS = 17;

/** A stall before the request lets a timer go ahead of the frame; one after it, the frame ahead of other work. @param {any} global */
function watchFrames(global) {
  wrap(global, 'requestAnimationFrame', function request(real, self, args) {
    const caller = callerOf(request);
    if (!caller) return Reflect.apply(real, self, args);
    const timer = soonest((it) => it.test === running() && it.due > now());
    stall(reach('before-frame', caller, { isIdle: !timer, margin: timer && timer.due - now() }));
    const handle = Reflect.apply(real, self, args);
    stall(reach('after-frame', caller, { margin: FRAME_MS }));
    return handle;
  });
}

module.exports = { watchFrames };
