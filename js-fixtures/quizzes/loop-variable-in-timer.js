// Timers run after the loop: they share one `var`, but each has its own `let`.
for (var shared = 0; shared < 2; shared++) setTimeout(() => console.log('var', shared));
for (let own = 0; own < 2; own++) setTimeout(() => console.log('let', own));
// Output: var 2, var 2, let 0, let 1
