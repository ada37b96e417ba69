# The report of `check`.

check-on-host = （{ $host }）
check-right = 正确
check-in-orders-tried = ，这是就试过的顺序而言，可能还有别的顺序
check-not-guaranteed = 没有保证
check-another-order = 另一种合法顺序的输出如下（- 文中所写，+ 另一种）
check-wrong = 错误
check-no-order = 任何合法顺序都不会这样输出（- 文中所写，+ 实际输出）
check-no-order-tried = 试过的顺序都不会这样输出，但可能还有别的顺序（- 文中所写，+ 实际输出）
check-made = 已更新。
check-refused = 未更新：它没有被标为输出，或无法安全地改写。请手动修改。
check-cannot-finish = 无法结束
check-cannot-run = 无法运行
check-so-unchecked = ，所以没有检查
check-fence = 代码块可以指定宿主（如 ```js node），也可以用 ```js no-check 跳过。
check-skipped = 跳过
check-updated = 已更新
check-not-checked = 未检查
check-stated = 文中有 { $count } 处输出：{ $parts }
check-verbose = （--verbose 可显示原因）
check-objection = 未更新：{ $why }。
