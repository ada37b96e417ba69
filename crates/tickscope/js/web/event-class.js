const { Event } = require('./event.js');
const { checkArguments, defineInterface, toDictionary } = require('./idl.js');

/**
 * Makes an event class whose members are read-only copies from its `init` argument.
 * @param {string} name
 * @param {Record<string, (value: any, event: any) => unknown>} members Each converts the value given, which may be undefined.
 * @param {new (type: string, init?: any) => any} [Base]
 * @param {PropertyDescriptorMap} [more] For its prototype.
 * @param {Record<string, number>} [constants]
 * @returns {new (type: string, init?: object) => InstanceType<typeof Event> & Record<string, any>}
 */
function eventClass(name, members, Base = Event, more = {}, constants = {}) {
  const names = Object.keys(members);
  class Subclass extends Base {
    /** @type {unknown[]} */
    #values;

    /**
     * @param {string} type
     * @param {any} [init]
     */
    constructor(type, init = undefined) {
      checkArguments(arguments.length, 1, name);
      super(type, init);
      const given = toDictionary(init);
      this.#values = names.map((member) => members[member](given[member], this));
    }

    static {
      names.forEach((member, index) => {
        Object.defineProperty(this.prototype, member, {
          enumerable: true,
          configurable: true,
          /** @this {Subclass} */
          get() {
            return this.#values[index];
          },
        });
      });
    }
  }
  Object.defineProperties(Subclass.prototype, more);
  defineInterface(Object.defineProperty(Subclass, 'name', { value: name }), constants);
  return /** @type {any} */ (Subclass);
}

/** Converters for `eventClass`. */
const member = {
  any: (/** @type {unknown} */ value) => value,
  nullable: (/** @type {unknown} */ value) => value ?? null,
  string: (value = '') => `${value}`,
  number: (value = 0) => +value,
  boolean: Boolean,
};

module.exports = { eventClass, member };
