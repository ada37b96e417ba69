# The reports of `compare` and `lint`, and words that others share.

findings = { $count } { $count ->
    [one] finding
   *[other] findings
  }

compare-fails = { $host } fails
compare-cannot-start = { $host } can't start
compare-agree = Every host prints the same.
compare-able-agree = Every host that can run it prints the same.
more-lines = { $count } { $count ->
    [one] more line
   *[other] more lines
  }; --all shows them
compare-first = The first difference is line { $line } of the output.
compare-fails-here = The program fails, and prints no more.
compare-ends-here = The program ends with nothing more to print.

orders = { $count } { $count ->
    [one] order
   *[other] orders
  }
counted = { $count } { $what }
and = , and{" "}
comma = ,{" "}
