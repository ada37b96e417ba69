# The reports of `compare` and `lint`, and words that others share.

findings = { $count } 个问题

compare-fails = { $host } 出错
compare-cannot-start = { $host } 无法启动
compare-agree = 各宿主的输出相同。
compare-able-agree = 能运行它的各宿主输出相同。
more-lines = 还有 { $count } 行；--all 可全部显示
compare-first = 第一处不同在输出的第 { $line } 行。
compare-fails-here = 程序出错，不再输出。
compare-ends-here = 程序结束，没有更多输出。

orders = { $count } 种顺序
counted = { $count } 个{ $what }
and = ，并且
comma = ，
