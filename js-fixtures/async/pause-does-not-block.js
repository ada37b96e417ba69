// `await` pauses one function; its caller and the timers go on.
async function brew() {
  console.log('kettle on');
  await new Promise((resolve) => setTimeout(resolve, 60));
  console.log('pour');
}

brew();
console.log('fetch a cup');
setTimeout(() => console.log('find the tea'));
