const N = 50000;
'word '.repeat(N).split(/\s+/);
