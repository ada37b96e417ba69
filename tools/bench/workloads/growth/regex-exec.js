const N = 20000;
const [text, word] = ['word '.repeat(N), /\w+/g];
while (word.exec(text));
