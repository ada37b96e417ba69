// The last digits of `Math`'s functions are V8's, and not those of the system's C library.
// in: node20
console.log(Math.atan2(-42.426406871192846, -42.42640687119286), Math.exp(1.5), Math.acos(0.3), Math.tan(7));
console.log(Math.hypot(1.1, 2.2, 3.3), Math.hypot(), Math.hypot(0, NaN), Math.hypot(NaN, -Infinity), Math.hypot(3, -4));
console.log(Math.tanh(0.7), Math.tanh(-3), Math.tanh(-0), Math.tanh(Infinity), Math.tanh(NaN), Math.sin(-0), Math.log(1));
