// A promise class that skips the resolution procedure hands a returned promise on, unopened and early.
class Shallow {
  #handlers = [];
  #box;

  constructor(executor) {
    executor((value) => {
      this.#box ??= { value };
      this.#flush();
    });
  }

  then(handler) {
    return new Shallow((resolve) => {
      this.#handlers.push(() => resolve(handler(this.#box.value)));
      this.#flush();
    });
  }

  #flush() {
    if (this.#box) this.#handlers.splice(0).forEach((handler) => queueMicrotask(handler));
  }
}

for (const Kind of [Promise, Shallow]) {
  const of = (value) => new Kind((resolve) => resolve(value));
  of(1)
    .then(() => of(2))
    .then((value) => console.log(Kind.name, 'gives', value instanceof Kind ? 'a promise' : value));
}
