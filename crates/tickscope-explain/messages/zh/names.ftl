# What steps, places and changes are called.

kind-script = 脚本
kind-microtask = 微任务
kind-rendering = 渲染
kind-frame = 帧回调
kind-idle = 空闲回调
kind-input = 输入任务
kind-timer = 定时器任务
kind-network = 网络任务
kind-message = 消息任务
kind-task = 任务
kind-task-of = { $source } 任务

wait-of-generator = 异步生成器在等待
wait-of-combinator = Promise.{ $method } 在等待
unnamed-async-function = async 函数
unnamed-promise = 某个 promise

node-inserted = 插入 { $node }
node-removed = 移除 { $node }
no-value = 无

line = 第 { $line } 行
line-of-html = HTML 第 { $line } 行
with-aside = { $text }（{ $aside }）
clause-separator = ；
two-sentences = { $first }{ $second }
line-as-subject = 第 { $line } 行
place-as-subject = { $place }{" "}
unplaced-subject = 它
placed = `{ $label }`（{ $place }）
with-detail = { $place }：{ $detail }
the-script = 脚本本身
the-step = { $kind } { $name }
inside-package = { $package } 内部
sentence = { $clause }。
list-separator = ，

# A trace holds the English of these, and `$variant` names the enum's variant.

role = { $variant ->
    [ThenCallback] .then 回调
    [ThenRejectionCallback] .then 的拒绝回调
    [CatchCallback] .catch 回调
    [FinallyCallback] .finally 回调
    [FinallyLinks] .finally 接回原来的链
    [FinallyWaited] .finally 等完了它的回调
    [FinallyPassesOn] .finally 传递先前的结果
    [PassValue] 把值向后传递
    [PassRejection] 把拒绝向后传递
    [AllValue] Promise.all 收到一个值
    [AllRejection] Promise.all 收到一次拒绝
    [AllSettledResult] Promise.allSettled 收到一个结果
    [AnyValue] Promise.any 得到一个值
    [AnyRejection] Promise.any 收到一次拒绝
    [RaceValue] Promise.race 得到一个值
    [RaceRejection] Promise.race 得到一次拒绝
    [AdoptThenable] 跟随 thenable
    [AdoptReturned] 跟随返回的 promise
    [Adopt] 跟随该 promise
    [PassAdopted] 传递所跟随的 promise 的结果
    [Resume] await 之后恢复
    [ResumeForAwait] for await 恢复
    [GeneratorYield] 异步生成器在 yield 处等待
    [GeneratorResult] 异步生成器等待它的返回值
    [GeneratorReturn] 异步生成器等待传给 return() 的值
    [IteratorValue] 等待普通迭代器的值
    [ModuleLoading] 继续加载模块
    [BuiltIn] 内置函数自己的 promise 步骤
    [Animations] 更新动画和焦点
    [Style] 样式计算
    [Layout] 布局
    [Paint] 绘制
    [RenderingHook] 宿主的渲染钩子
    [FinalCheck] 场景的 assert
   *[other] { $english }
  }
remark = { $variant ->
    [AlreadyFulfilled] 该 promise 已经兑现
    [AlreadyRejected] 该 promise 已经被拒绝
    [WasRejected] 该 promise 被拒绝了
    [AwaitedReadyValue] 值早已就绪，但 await 总要花一个微任务
    [NoHandler] 这里没有对应的处理函数，但传递一次仍要花一个微任务
    [ThenableCost] 它的 then 方法要在单独的微任务里调用
    [FinallyCost] .finally 比 .then 多花 2 个微任务
    [ReturningCost] 返回 promise 要多花 2 个微任务
    [ResolvingCost] 用 promise 来 resolve 要多花 2 个微任务
   *[other] { $english }
  }
rule = { $variant ->
    [QueuedLater] 它入队更晚
    [DueLater] 它到期更晚
    [NoticedLater] 它在某个任务执行期间到期，等那个任务结束才入队
    [Leeway] Chromium 只对 32 ms 以内的定时器守时，其他定时器最多可以晚 8 ms
    [TimerList] Node 先执行完同一延迟的定时器，再处理别的延迟
    [TimerBatch] Firefox 会一口气执行所有已就绪的定时器
    [InputFirst] 真实的用户输入优先
    [FrameFirst] 到期的帧优先
    [LowerPriority] 它的优先级更低
    [IdleLast] 空闲回调要等到无事可做时才执行
    [PreferredSource] --priority 让另一个任务源优先
    [Starved] 另一个任务源已经被跳过太久
    [LaterPhase] 事件循环稍后才到它所在的阶段
    [Schedule] 正在重放的调度就是这样安排的
   *[other] { $english }
  }
