const N = 20000;
'word '.repeat(N).replace(/\s+/g, '-');
