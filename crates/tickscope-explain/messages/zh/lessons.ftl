# The lessons. An id starts with the name of the lesson's fixture.

basic-order-title = 脚本、微任务、任务
basic-order-point = 脚本先执行完，接着清空所有微任务，之后事件循环才会取下一个任务，比如定时器。

microtasks-between-timers-title = 每个任务之后都有检查点
microtasks-between-timers-point = 每个定时器都是一个独立的任务，所以它产生的微任务会在下一个定时器之前执行。

nested-microtask-title = 微任务里的微任务
nested-microtask-point = 队列清空后检查点才结束，所以后加入的微任务仍然排在所有任务之前。

timers-around-a-message-title = 定时器与消息
timers-around-a-message-point = 每个任务源都有自己的队列，由宿主在它们之间选择。Chromium 按入队顺序执行，Firefox 则先执行完所有到期的定时器。
timers-around-a-message-myth = 消息总是先于 0 ms 定时器。
timers-around-a-message-truth = 在两种浏览器里，先于消息设置的定时器都先执行。

nesting-clamp-title = 4 ms 下限
nesting-clamp-point = 嵌套过深的定时器至少要等 4 ms。
nesting-clamp-myth = 从第五层定时器开始。
nesting-clamp-truth = Firefox 是这样，Chromium 则从第七层开始。

real-and-scripted-click-title = 真实点击与 click()
real-and-scripted-click-point = 调用栈一空就会执行微任务：真实点击的各监听器之间会执行，`click()` 的则不会。

next-tick-in-a-module-title = Node 的 nextTick
next-tick-in-a-module-point = Node 在微任务中执行模块，所以 promise 先执行。改选 `.cjs` 可以看到另一种顺序。
next-tick-in-a-module-myth = `nextTick` 总是先于 promise。
next-tick-in-a-module-truth = 在 CommonJS 中如此，在模块顶层则不然。

executor-runs-at-once-title = 执行器立即运行
executor-runs-at-once-point = 传给 `new Promise` 的函数是脚本的一部分，只有回调才需要等待。

settled-and-pending-title = 已敲定与待定
settled-and-pending-point = promise 已敲定时，`then` 立即把回调入队；还在待定时，要等到 `resolve` 才入队。

settles-once-title = promise 只敲定一次
settles-once-point = 只有第一次 `resolve` 或 `reject` 有效，而且它们都不会结束函数。

late-catch-on-each-host-title = catch 最晚能多晚
late-catch-on-each-host-point = 浏览器用一个单独的任务报告未处理的拒绝，Node 则不会等那么久。
late-catch-on-each-host-myth = 拒绝必须在一个微任务之内处理。
late-catch-on-each-host-truth = 隔多少个微任务都行，在浏览器里 0 ms 定时器通常也来得及。

two-chains-interleave-title = 链条轮流执行
two-chains-interleave-point = 前一个 `then` 执行完，后一个才入队，所以两条链交替执行。

await-plain-value-title = await 总会暂停
await-plain-value-point = 即使等待的是普通值，也要经过一个微任务，其间调用者继续执行。

await-is-not-quite-then-title = await 不完全等于 then
await-is-not-quite-then-point = 两种写法结果相同，但完成的时机不同，对同步异常的处理也不同。
await-is-not-quite-then-myth = async 函数等价于 `then` 链。
await-is-not-quite-then-truth = `then` 链可能多花两个微任务。

serial-and-parallel-title = 串行与并行
serial-and-parallel-point = 逐个等待请求，耗时会相加；`Promise.all` 让它们重叠。每个请求的耗时写在场景里。

for-each-does-not-wait-title = forEach 不会等待
for-each-does-not-wait-point = `forEach` 会启动所有 async 回调，但一个也不等；`for...of` 则逐个等待。

cost-of-returning-a-promise-title = 返回 promise 的代价
cost-of-returning-a-promise-point = 从 `then` 返回的 promise 需要被接管，这要花掉额外的微任务。
cost-of-returning-a-promise-myth = 多花一个微任务。
cost-of-returning-a-promise-truth = 多花两个。

spinner-hidden-in-a-frame-title = 看不见的加载动画
spinner-hidden-in-a-frame-point = 帧回调在绘制之前执行。要嵌套两层，中间才会有一次绘制。
spinner-hidden-in-a-frame-myth = 在 `requestAnimationFrame` 里隐藏就能让它显示出来。
spinner-hidden-in-a-frame-truth = 第一次绘制之前它就被隐藏了。

scheduler-exceeds-its-limit-title = 失效的并发限制
scheduler-exceeds-its-limit-point = 被唤醒的调用者要晚一个微任务才恢复，新来的可以趁机占走名额。
scheduler-exceeds-its-limit-myth = 用 `await` 写的调度器和用计数器写的效果一样。
scheduler-exceeds-its-limit-truth = 这个调度器在限制为 1 时却同时跑了两个任务。

timeout-vs-response-buggy-title = 竞态
timeout-vs-response-buggy-point = 通常的顺序没有问题。场景给请求设定了延迟范围，其中有一种会让程序出错。
