// in: node node26
function callers() {
  const [holder, original] = [{}, Error.prepareStackTrace];
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder, callers);
  const { stack } = holder;
  Error.prepareStackTrace = original;
  return stack;
}
function outer() {
  const [site] = callers();
  console.log(site.getFunctionName(), site.getLineNumber(), site.getFileName() === __filename, site.isEval());
}
outer();
console.log(typeof new Error('plain again').stack);
