// https://nodejs.org/docs/latest-v20.x/api/stream.html#streams-promises-api

/** @param {any[]} stages The last may be options. */
const pipeline = (...stages) =>
  new Promise((resolve, reject) => {
    const { isStage, start } = require('./pipeline.js');
    const options = isStage(stages.at(-1)) ? {} : stages.pop();
    start(stages, options ?? {}, (error, value) => (error ? reject(error) : resolve(value)));
  });

/** @type {(stream: unknown, options?: any) => Promise<void>} */
const finished = (stream, options) =>
  new Promise((resolve, reject) => {
    const stopWatching = require('./finished.js').watch(stream, options ?? {}, (error) => {
      if (options?.cleanup) stopWatching();
      if (error) reject(error);
      else resolve();
    });
  });

module.exports = { finished, pipeline };
