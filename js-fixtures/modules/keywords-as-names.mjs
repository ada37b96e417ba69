// `of`, `async` and `using` are ordinary names, as RxJS and minified bundles use them.
import { async, of, using } from './lib/keyword-names.mjs';

const names = { async, of };
const { of: again } = names;
console.log(Object.keys(names).join(), using(async));
again(1).then((of) => console.log('then', of));
console.log('await', await of(2));
