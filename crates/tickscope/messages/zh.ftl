# The findings, in Chinese. `en.ftl` has the same ids.

repeated = { $message }（共 { $times } 次）

async-executor = async 执行器里抛出的错误不会让 promise 被拒绝：本次运行没有丢失错误
async-executor-lost = async 执行器里抛出的错误不会让 promise 被拒绝：{ $time } 时就丢失了一个
async-executor-help = 去掉 `new Promise`，改写成直接返回结果的 async 函数
async-executor-label = 执行器

async-for-each = 没有代码等待这个 `{ $name }` 回调返回的 promise
async-for-each-unfinished = ：它在 { $time } 返回时，还有 { $count } 次调用没有完成
async-for-each-ended = ，最后一次到 { $time } 才结束
async-for-each-help = 要逐个执行，用 `for…of` 加 `await`；要同时执行，用 `await Promise.all(items.map(…))`
async-for-each-label = 这里返回一个 promise

forgotten-return = promise 链不会等待这个 promise：{ $happened }
forgotten-return-early = 链在 { $time } 就继续执行了，而这项工作到 { $done } 才完成
forgotten-return-undefined = 链在 { $time } 带着 `undefined` 继续执行了
forgotten-return-uncalled = 本次运行没有调用这个处理函数
forgotten-return-help = 用 `return` 返回它；如果本来就想让它独立运行，在前面加上 `void`
forgotten-return-next = 这里不会等它
forgotten-return-catch = 这里捕获不到它的失败

long-task = 一个任务占用事件循环达 { $time }
long-task-microtasks = ，其中有 { $count } 个耗时的微任务
long-task-delayed = ：{ $label } 等了 { $time }
long-task-frame = ：页面的一处改动等了 { $time } 才被绘制
long-task-harmless = ：本次运行中没有任务因此等待，但任何用户输入都会被耽误
long-task-help = 把工作拆开，每段之间用 `setTimeout` 让出主线程；只用 promise 是让不出的
long-task-loop = 时间花在这里
long-task-waiter = 它只好等待

microtask-starvation = 这里不断往队列里添加回调：连续 { $count } 个{ $kind }让 { $starved } 一直等待，直到运行因超出限制而终止
microtask-starvation-microtask = 微任务
microtask-starvation-next-tick = {" "}`nextTick` 回调
microtask-starvation-other-work = 其他工作
microtask-starvation-help = 隔一段时间让任务有机会执行：`await new Promise((resolve) => setTimeout(resolve))`
microtask-starvation-label = 它始终没有轮到

nested-then = `then` 处理函数嵌套了 { $depth } 层，而一条平铺的链就够了：{ $happened }
nested-then-cut-off = 这一个在 { $time } 执行，与外层的链脱了节
nested-then-independent = 这一个在 { $time } 执行，用不到外层的任何变量
nested-then-uncalled = 本次运行没有调用这一个
nested-then-help = 返回内层的 promise，把它的 `.then(…)` 移到外层的链上
nested-then-label = 外层的链

never-painted = { $time } 时 { $what }，但还没有绘制，{ $when }就把它撤销了
never-painted-class = `{ $target }` 加上了类 `{ $value }`
never-painted-style = `{ $target }` 设置了 `{ $name }: { $value }`
never-painted-text = `{ $target }` 的文本变成了 `{ $value }`
never-painted-added = `{ $target }` 被加入页面
never-painted-shown = `{ $target }` 被显示出来
never-painted-same-task = 同一个任务
never-painted-frame = 一个帧回调
never-painted-microtask = 一个微任务
never-painted-later-task = 后面的一个任务
never-painted-help = 先让浏览器绘制一帧：`await new Promise((r) => requestAnimationFrame(() => setTimeout(r)))`
never-painted-label = 在这里被撤销

never-settles = 这个 `await` 永远不会恢复：它从 { $time } 起一直在等，而已经没有可执行的代码了
never-settles-help = 确保每条路径都调用 `resolve` 或 `reject`，包括失败和提前返回的路径
never-settles-promise = 这个 promise 一直处于待定状态
never-settles-cancelled = 它依赖的工作在这里被取消
never-settles-caller = 所以这里也会永远等下去

promise-wrap = 这个 `new Promise` 只是在转发另一个 promise
promise-wrap-ran = ，{ $time } 时就转发了一次
promise-wrap-pending = ；那个 promise 一旦失败，它会永远处于待定状态
promise-wrap-help = 直接使用内层的 promise；需要改变它的值时加上 `.then(…)`
promise-wrap-label = 这已经是 promise

serial-awaits = { $count } 个互不依赖的等待是依次进行的：用 `Promise.all` 可以省下 { $saved }，耗时从 { $serial } 降到 { $together }
serial-awaits-help = 让它们同时开始：`const [a, b] = await Promise.all([first(), second()])`
serial-awaits-label = 接着这里又等了 { $time }

transaction-closed = 这里在 { $time } 使用事务，但它已不再活跃：请求都完成后，事务会自动提交
transaction-closed-help = 事务进行中只 await 它自己的请求；网络请求和其他等待要放在事务之前，或者之后另开一个事务
transaction-closed-began = 事务从这里开始
transaction-closed-waited = 程序在这里等待

unhandled-rejection = 一个 promise 在 { $time } 以 `{ $reason }` 被拒绝，但没有代码处理它
unhandled-rejection-help = 在链的末尾加上 `.catch(…)`，或者在 `try` 里 `await` 这个 promise
unhandled-rejection-late = 一个 promise 在 { $time } 以 `{ $reason }` 被拒绝，而处理函数到 { $handled } 才加上，已经太迟
unhandled-rejection-late-help = promise 一创建就加上处理函数；要同时等待多个，用 `Promise.all` 或 `allSettled`
unhandled-rejection-lost = 拒绝一直传到这里
unhandled-rejection-caller = 发生在这次调用期间
unhandled-rejection-handler = 迟到的处理函数
