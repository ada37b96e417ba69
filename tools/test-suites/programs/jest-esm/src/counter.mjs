import { describe } from './describe.mjs';

export let count = 0;
export const { step, unit: renamed } = { step: 2, unit: 'km' };
export function add() {
  count += step;
  return this;
}
export default () => describe();
export * as path from 'node:path';
export * from './describe.mjs';
export { default as settings } from './settings.cjs';
