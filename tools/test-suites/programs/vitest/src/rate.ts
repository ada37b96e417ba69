export const rate = () => 2;
export const currency = 'EUR';
