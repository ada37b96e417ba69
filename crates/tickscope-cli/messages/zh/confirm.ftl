# The report of `confirm`.

confirmed = 已证实
not-confirmed = 未证实
replayed = 已重放
reproduced = 失败已重现
not-reproduced = 失败没有重现
run-passes = 运行通过
run-fails = 运行失败
in-the-browser = （在浏览器中）。
only-browser-failed = 只有浏览器失败了。
left-its-order = 页面已不再有这种顺序的全部事件
took-this-order = { $browser } 按这种顺序运行了
aspect-printed = 输出
aspect-failure = 失败
aspect-page = 页面
aspect-controls = 控件
aspect-title = 标题
some-more = … 还有 { $number } 行
agrees = { $browser } 的输出和结局与 tickscope 所说的一致
on-try = （第 { $tries } 次尝试）
partly-compared = 在 { $count } 次 console 调用中，显示为 … 的部分无法在浏览器中读取，没有比较。
unforced = 延迟和输入的时间无法强制出这种顺序：有一部分取决于浏览器。
may-be-rare = 它可能只是少见，而非不可能；--tries 可增加运行次数。
disagrees = 试了 { $count } 次，{ $browser } 的行为都与 tickscope 所说的不同
the-browser = 浏览器
remark = 提示：
has-costs = 浏览器不会按场景的 [cost] 表耗时，这可能就是原因。
varies = 浏览器的各次运行之间也不一致，所以时钟、随机性或它的速度有影响。
    如果这些都解释不了，那就是 tickscope 的错，请报告给我们。
our-fault = 以浏览器为准。除非程序显示了精确的时间或布局，否则这就是 tickscope 的错，
    该由我们修复：请连同程序和场景一起报告。

node-passes = 它在 Node 中通过，条件是：{ $when }。
node-fails = 它在 Node 中失败，条件是：{ $when }。
node-agrees = Node 的输出和结局都相同，条件是：{ $when }。
node-disagrees = 在 Node 中试过的顺序，结局都与模拟器的不同；上面是它通常的顺序。
