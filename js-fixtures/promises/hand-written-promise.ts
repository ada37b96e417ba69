// A promise class built on `queueMicrotask` takes turns with native promises, link for link.
enum State {
  Pending,
  Fulfilled,
  Rejected,
}

type Handler = (value: any) => unknown;

class Pledge {
  private state = State.Pending;
  private result: unknown;
  private waiting: Array<() => void> = [];

  constructor(executor: (resolve: Handler, reject: Handler) => void) {
    this.follow(executor);
  }

  then(onFulfilled?: Handler, onRejected?: Handler): Pledge {
    return new Pledge((resolve, reject) => {
      const react = () => {
        const [handler, pass] =
          this.state === State.Fulfilled ? [onFulfilled, resolve] : [onRejected, reject];
        try {
          if (handler) resolve(handler(this.result));
          else pass(this.result);
        } catch (error) {
          reject(error);
        }
      };
      if (this.state === State.Pending) this.waiting.push(react);
      else queueMicrotask(react);
    });
  }

  private follow(source: (resolve: Handler, reject: Handler) => void): void {
    let decided = false;
    const once = (act: Handler) => (value: unknown) => {
      if (decided) return;
      decided = true;
      act(value);
    };
    const reject = once((reason) => this.settle(State.Rejected, reason));
    try {
      source(
        once((value) => this.resolve(value)),
        reject,
      );
    } catch (error) {
      reject(error);
    }
  }

  private resolve(value: any): void {
    if (value === this) this.settle(State.Rejected, new TypeError('a cycle'));
    else if (typeof value?.then === 'function') queueMicrotask(() => this.follow(value.then.bind(value)));
    else this.settle(State.Fulfilled, value);
  }

  private settle(state: State, result: unknown): void {
    this.state = state;
    this.result = result;
    for (const react of this.waiting.splice(0)) queueMicrotask(react);
  }
}

for (const Kind of [Pledge, Promise] as Array<typeof Pledge>) {
  const cycle: Pledge = new Kind((resolve) => resolve(0)).then(() => cycle);
  cycle.then(undefined, (error) => console.log(Kind.name, 'cycle:', error.name));

  new Kind((resolve, reject) => {
    resolve(new Kind((inner) => inner(20)));
    reject('too late');
  })
    .then()
    .then((n: number) => n + 1)
    .then((n: number) => console.log(Kind.name, 'chain:', n));
}
console.log('script ends');
