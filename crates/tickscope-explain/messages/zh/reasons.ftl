# Why a step is next, and why one line came before another.

worker-starts = Worker 从这里开始。它有自己的事件循环，别的代码不会等它。
program-starts = 程序从这里开始，先一直执行到结尾，然后才轮到它放进队列的回调。
final-check = 运行结束，现在检查场景里的 `assert`。

module-is-a-microtask = Node 把模块主体当作微任务执行，清空所有微任务之后才处理 { $rival }。
microtasks-go-on = Node 正在执行微任务，全部清空之后才处理 { $rival }。
oldest-microtask = 它现在排在微任务队列的最前面，队列清空之前事件循环不能继续
microtask-after-ticks = 已经没有 nextTick 回调了，接下来是微任务，它们先于任何任务
first-microtask = 调用栈已空，微任务先于任何任务执行
oldest-tick = 它现在排在 nextTick 队列的最前面，Node 会一口气执行完这些回调
tick-after-microtasks = 微任务已清空，Node 在执行任何任务之前先检查 nextTick 队列
first-tick = 调用栈已空，Node 先执行 nextTick 回调，再执行微任务和任务
so-it-still-waits = { $clause }，所以 { $rival } 还得继续等。
so-it-waits = { $clause }，所以 { $rival } 只能等待。

frame-paints = 这一帧的回调都执行完了，浏览器现在更新屏幕。
frame-goes-on = 一帧会按顺序执行它开始之前请求的所有回调。
frame-resumes = 微任务已清空，同一帧继续执行下一个回调。
next-script = 程序还在加载，按顺序轮到这个脚本。
task-goes-on = 同一个任务继续执行下一个回调，中间不会插入别的任务。
task-resumes = 同一个任务的两个回调之间调用栈空了，所以先执行了微任务；现在这个任务继续。

after-start-up = 启动花了 1 ms，然后{ $arrival }
after-a-pause = 一直没有任务就绪，直到 { $time } 之后{ $arrival }
after-microtasks = 微任务已清空，而且{ $arrival }
timer-is-due = 这个定时器到期
response-arrives = 这个响应到达
operation-finishes = 这个操作完成
user-acts = 用户进行了操作
frame-is-due = 新的一帧到来，它先执行回调再绘制
paint-is-due = 新的一帧到来，浏览器更新屏幕
loop-is-idle = 事件循环有了空闲
only-task = 只有这一个任务就绪
in-phase = Node 的事件循环进入 { $phase } 阶段：{ $clause }。
the-input = 这次输入是 `{ $label }`。
race-of-two = 这是一处竞态：两者都可能先执行。
race-with = 这是一处竞态：{ $rival } 也可能先执行。
overtakes = 它排在 { $loser } 之前，后者也已就绪，但要等待，因为{ $rule }
overtakes-others = { $clause }，其他任务也同样在等
late-frame = 这一帧在 { $time } 之前就请求了，但正在执行的代码不会被打断
late-task = 它已经就绪了 { $time }，但正在执行的代码不会被打断
waited-for-microtasks = 它等了 { $count } 个微任务；现在队列已空，事件循环取出一个任务

comes-from = `{ $text }` 来自{ $step }。
comes-from-after = `{ $text }` 来自{ $step }，紧跟在{ $turn } 之后。
comes-later = `{ $text }` 要晚一些，它来自{ $step }。
branch-ends = `{ $text }` 就来自这一步。
branch-queues = 它把{ $kind } { $name } 放进队列，由此得到 `{ $text }`。
branch-adds = 它添加了{ $kind } { $name }，由此得到 `{ $text }`。
lags = `{ $text }` 还在等 { $name }，后者{ $state }。
lags-further = `{ $text }` 还在等 { $name }，后者{ $state }；之后还要再等 { $count } 步。
lag-not-due = 要到 { $time } 才到期
lag-same-queue = 在同一个队列里排在它后面
lag-other-queue = 还没有轮到
lag-not-queued = 还没有执行
wins-race = { $first } 在竞态中胜出：它先于 { $second }。
loses-race = { $second } 在竞态中落后：它晚于 { $first }。
reverse-passes = 两者顺序对调，运行就能通过。
reverse-fails = 两者顺序对调，运行就会失败。
busy-until = 它从 { $since } 起一直在与其他线程并行执行，到 { $time } 才执行到这里。
reverse-is-usual = 在通常的顺序里，两者正好相反。

wait-takes = { $name } 耗时 { $time }{ $usually }
input-comes-at = { $name } 发生在 { $time }{ $usually }
not-as-usual = ，而不是 { $time }
goes-ahead = 在 { $time }，{ $job } 抢在 { $passed } 之前

moment-ran = 在 { $time }
moment-due = 在 { $time } 到期
took = 耗时 { $time }
took-until = 耗时 { $time }，{ $moment }
arrived-after = { $second_name } 晚于 { $first_name } 到达
came-first = { $first_name } 先于 { $second_name }
