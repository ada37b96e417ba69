Promise.resolve().then(() => console.log('greeting: promise'));
export const greeting = 'hello';
