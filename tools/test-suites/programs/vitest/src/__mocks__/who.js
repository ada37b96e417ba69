export const who = 'the manual mock';
