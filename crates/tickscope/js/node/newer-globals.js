// Globals that Node has gained since version 20.

const { identity } = require('../hosts/profile.js');
const { availableParallelism } = require('./os.js');

const navigator = {
  hardwareConcurrency: availableParallelism(),
  language: 'en-US',
  languages: ['en-US'],
  platform: 'Linux x86_64',
  userAgent: identity.userAgent,
  get locks() {
    return require('../web/locks.js').locks;
  },
};

// Node has no `localStorage` unless it is given a file to keep it in.
module.exports = { localStorage: undefined, navigator };
