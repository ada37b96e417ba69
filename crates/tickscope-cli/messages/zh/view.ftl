# The page of a run in a real browser.

view-title = { $browser } 中的 { $name }
view-legend = 每个横条从事件发起画到事件发生，按虚拟时间计。展开一个事件，可以看到它发生之后的页面。
view-this = 这种顺序
view-swapped = 对调竞争的两个事件之后
view-default = 默认顺序
view-passes = 通过
view-fails = 失败
view-printed = 输出
view-at-end = 结束时的页面
view-after = 这个事件之后的页面
