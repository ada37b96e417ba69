// Browsers run a 0 ms timer before an earlier 1 ms one; to Node both are 1 ms.
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
