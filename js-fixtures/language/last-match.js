// RegExp.$1 and its kin tell of the program's last match, whatever the console does in between.
'order 12-ab ok'.replace(/(\d+)-(\w+)/, '');
console.log(['a\nb', new URL('http://a.test/b?c').search].length);
/nothing/.test('here');
console.log(RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, RegExp.rightContext);
