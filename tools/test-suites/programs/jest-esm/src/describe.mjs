import { count, renamed } from './counter.mjs';

export const describe = () => JSON.stringify({ count, renamed });
export const ready = await Promise.resolve(true);
