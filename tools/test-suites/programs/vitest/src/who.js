export const who = 'the real one';
