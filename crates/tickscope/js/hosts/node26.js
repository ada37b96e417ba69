const node20 = require('./node.js');

/** @type {import('./traits.js').Traits} Node 26 */
const traits = {
  ...node20,
  identity: { userAgent: 'Node.js/26', vendor: '' },
  midnight: 0,
  abort: { ...node20.abort, marksFollowersFirst: true },
};

module.exports = traits;
