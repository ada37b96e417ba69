# The report of `check`.

check-on-host = {" "}on { $host }
check-right = right
check-in-orders-tried = {" "}in every order tried, which may not be all
check-not-guaranteed = not guaranteed
check-another-order = another legal order prints this (- stated, + other)
check-wrong = wrong
check-no-order = no legal order prints this (- stated, + printed)
check-no-order-tried = no order tried prints this, though there may be others (- stated, + printed)
check-made = Updated.
check-refused = Not updated: it isn't marked as an output, or can't safely be rewritten. Edit it by hand.
check-cannot-finish = can't finish
check-cannot-run = can't run
check-so-unchecked = , so it wasn't checked
check-fence = A fence can name its host, as in ```js node, or opt out with ```js no-check.
check-skipped = skipped
check-updated = updated
check-not-checked = not checked
check-stated = { $count } stated { $count ->
    [one] output
   *[other] outputs
  }: { $parts }
check-verbose = {" "}(--verbose says why)
check-objection = Not updated: { $why }.
