# What never ran, and how the run ended.

its-promise = 它的 promise
promise-from = 来自{ $place }的 promise
pending-for-ever = 它还在等{ $promise }，后者仍然待定，而且已经没有代码能敲定它
pending-at-end = 它还在等{ $promise }，运行结束时后者仍然待定
was-fulfilled = 它的 promise 已经{ $value }兑现
was-rejected = 它的 promise 已经{ $value }被拒绝
with-value = 以 `{ $value }`{" "}
skipped-by = { $clause }，所以第 { $step } 步跳过了它
due-after-end = 它在 { $time } 才到期，而运行先结束了
ready-at-end = 它已经就绪，但运行先结束了
was-cancelled = 它{ $at }被取消，那是第 { $step } 步
never-ran = { $name } 从未执行：{ $cause }。

ends-finished = 运行到此结束：已经没有可执行的代码了。
ends-interrupted = 它一直执行不完，在这里被终止：{ $message }。
ends-halted = 运行被终止。{ $message }。
ends-exited = `process.exit` 以退出码 { $code } 结束运行。还在等待的回调都不会执行。
ends-crashed = 这个错误使进程以退出码 { $code } 结束。还在等待的回调都不会执行。
ends-otherwise = 运行到此结束：{ $stop }。
trace-ends = 记录到此结束。
