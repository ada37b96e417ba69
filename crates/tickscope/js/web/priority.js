/**
 * @param {unknown} value
 * @returns {import('native:loop').Priority}
 */
function toPriority(value) {
  const name = `${value}`;
  if (name === 'user-blocking' || name === 'user-visible' || name === 'background') return name;
  throw new TypeError(`The provided value '${name}' is not a valid enum value of type TaskPriority.`);
}

module.exports = { toPriority };
