const assert = require('node:assert');

const stored = Date.now();
const expected = Date.now();

it('passed: it comes first', () => assert(stored <= expected));

it('flaky: shared data is made at one time', () => assert(expected - stored < 30));
