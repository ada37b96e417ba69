import { rate } from './rate';

export let calls = 0;
export default function price(amount: number) {
  calls++;
  return amount * rate();
}
export * from './rate';
