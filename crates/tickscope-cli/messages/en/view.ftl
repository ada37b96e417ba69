# The page of a run in a real browser.

view-title = { $name } in { $browser }
view-legend = A bar runs from when an event was begun until it happened, in virtual time. Open an event to see the page just after it.
view-this = This order
view-swapped = With the two events that raced swapped
view-default = The default order
view-passes = passes
view-fails = fails
view-printed = Printed
view-at-end = The page at the end
view-after = The page after this event
