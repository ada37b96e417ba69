// The same inputs settle `race` and `all` at the first failure, `any` at the first success, `allSettled` last.
// quiet: 300
const after = (ms, name, fails) =>
  new Promise((resolve, reject) =>
    setTimeout(() => {
      console.log(name, fails ? 'fails' : 'succeeds');
      (fails ? reject : resolve)(name);
    }, ms),
  );
const inputs = [after(90, 'slow'), after(30, 'quick', true), after(60, 'middle')];

Promise.allSettled(inputs).then((all) => console.log('allSettled:', all.map((one) => one.status).join()));
Promise.any(inputs).then((name) => console.log('any:', name));
Promise.any([inputs[1]]).catch((error) => console.log('any, with no success:', error.name));
Promise.race(inputs).catch((name) => console.log('race rejects:', name));
Promise.all(inputs).catch((name) => console.log('all rejects:', name));
