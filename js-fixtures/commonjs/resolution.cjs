// Folders, JSON, missing files, and a file that throws and so is not kept.
const path = require('node:path');
console.log(require('./lib/folder'), require('./lib/settings').retries);
console.log(path.relative(__dirname, require.resolve('./folder', { paths: [path.join(__dirname, 'lib')] })));
console.log(require.resolve('fs'), require.resolve('node:fs'));
for (const specifier of ['./lib/absent', 'absent-package', './lib/throws.cjs', './lib/throws.cjs']) {
  try {
    require(specifier);
  } catch (error) {
    console.log(error.code, error.message.split('\n')[0]);
  }
}
