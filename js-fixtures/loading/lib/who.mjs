export { default } from 'who';
