// A read sees what has become of a prototype, or of a getter, since the last one.
class Cart { add() { return 'add'; } clear() { return 'clear'; } total() { return 'total'; } }
const cart = new Cart();
const read = () => `${cart.add?.()} ${cart.clear?.()} ${cart.total()}`;
console.log(read(), read());
delete Cart.prototype.add;
console.log(read());
Object.defineProperty(Cart.prototype, 'clear', { get: () => () => 'spy' });
console.log(read());

const lazy = { get list() { delete this.list; return (this.list = ['made']); } };
for (let round = 0; round < 3; round++) console.log(lazy.list[0]);
