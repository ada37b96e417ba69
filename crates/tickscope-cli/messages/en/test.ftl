# The report of `test`.

tests = { $count } { $count ->
    [one] test
   *[other] tests
  }
status-failed = failed
status-flaky = flaky
status-unsupported = unsupported
status-passed = passed
status-skipped = skipped
status-known = known flaky
status-unconfirmed = unconfirmed
test-in-baseline = {" "}(in the baseline)
test-needs-earlier = {" "}(passes only after the tests before it)
test-only-simulated = It fails in the simulator, but { $runner } was not seen to fail it.
test-printed = It printed:
test-came-before = { $first } came before
test-swap-passes = Run again with just those two the other way round, it passes.
test-needs-prompt-mocks = It passes if its mocks answer at once, and fails if they take even the least of --latency.
test-reseeded = `Math.random` gave other numbers than in the default order.
test-leak = The work begun at { $file }:{ $line } outlives its test.
test-stall = A stall of { $stall } ms makes it fail.
test-no-swap = No swap of just two events was found that makes this order pass.
test-answered = { $request } was answered after { $time }
test-unanswered = { $request } had no answer yet when the test ended, after { $time }
row-why = Why
row-delays = Delays
row-replay = Replay
row-proof = Proof
row-confirm = Confirm

row-files = Test Files
row-tests = Tests
row-engines = Engines
row-orders = Orders
row-note = Note
row-assumes = Assumes
row-duration = Duration
test-ran-and-judged = { $runner } ran and judged { $all }
test-judged = { $runner } judged { $all }; the simulator took { $simulated }, and the real runner { $real }
test-not-simulated = { $count } not simulated: { $why }
test-other-causes = other causes
test-no-verdict = { $count } { $count ->
    [one] file
   *[other] files
  } got no verdict: the run was stopped first
test-cut-short = { $count } { $count ->
    [one] test
   *[other] tests
  } had a search cut short, so another run may find more; --total-budget sets the time
test-unsearchable = { $count } { $count ->
    [one] test
   *[other] tests
  } had no search in the real runner, since tickscope's preload didn't load there or caused a failure
test-default-only = only the default one
test-tried = { $count } tried
test-each-up-to = , up to { $runs } or { $budget } for a test
test-covered = { $tried }; `{ $wanted }` covered in { $covered } of { $count } passed { $count ->
    [one] test
   *[other] tests
  }

test-confirmed = Confirmed
test-not-confirmed = Not confirmed
test-runner-fails = { $runner } fails `{ $test }`{ $when }.
test-runner-passes = { $runner } passes `{ $test }`{ $when }.
test-when = {" "}when { $changes }
test-progress = { $done } of { $all } files { $stage }; Ctrl-C shows what was found
test-table = Status | File | Test | Why
