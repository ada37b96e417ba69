// A callback API wrapped in a promise settles from the task that runs its callback.
const { stat } = require('node:fs');

const isFile = (path) =>
  new Promise((resolve, reject) => {
    stat(path, (error, stats) => (error ? reject(error) : resolve(stats.isFile())));
  });

isFile(__filename)
  .then((answer) => console.log('this file:', answer))
  .then(() => isFile(`${__filename}.absent`))
  .catch((error) => console.log('an absent file:', error.code));
console.log('script ends');
