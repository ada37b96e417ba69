# The headings, notes and folds of the text form.

time-column = 时间
step-column = 步骤
see-all = --all 显示全部
steps-inside = { $package } 内部的 { $count } 步
listeners-inside = { $package } 内部的 { $count } 个监听器
stopped-during = 在第 { $step } 步中被终止
on-agent = 在 { $agent } 上
in-package = 在 { $package } 中
queued-by-step = 由第 { $step } 步入队
cancels-row = 取消 { $name }
more-lines = 还有 { $count } 行
more-changes = 还有 { $count } 处改动
more-causes = 还有 { $count } 个起因
more-steps = 还有 { $count } 步与上面类似
fold-end = 直到第 { $step } 步，{ $time }

never-heading = 从未执行：
never-row = { $name }：{ $cause }。
never-rows = { $name } 以及另外 { $count } 个类似的回调：{ $cause }。
more-places = 还有 { $count } 处：{ see-all }

printed-by = 输出自
changed-by = 改动自
queued-by = 入队自
added-by = 监听器添加自
called-for = 响应
input = 输入
wait-began = 等待从第 { $step } 步开始，那时它的 promise 还是待定的
more-matches = 还有 { $count } 行匹配：{ see-all }
held-back = `{ $text }` 位于{ $place }，这段代码没能执行：
other-way-round = 顺序正好相反：`{ $text }` 在前。
no-common-cause = `{ $first }` 和 `{ $second }` 没有共同的起因。
same-step = `{ $first }` 和 `{ $second }` 都来自第 { $step } 步，即{ $name }，先后由代码顺序决定。
causes-part = `{ $first }` 和 `{ $second }` 的因果链在第 { $step } 步分开，即{ $name }。
comes-in-step = `{ $text }` 出现在第 { $step } 步。{ $why }{ $lagging }
steps-drawn = 共 { $count } 步，只画出 { $drawn } 步
still-running = 从 { $time } 起一直在执行
output-column = 输出
