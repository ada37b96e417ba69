export const of = (value) => Promise.resolve(value);
export function using(name) {
  return `using ${name}`;
}
const async = 'async';
export { async }
