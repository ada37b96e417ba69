# What steps, places and changes are called.

kind-script = script
kind-microtask = microtask
kind-rendering = rendering
kind-frame = frame callback
kind-idle = idle callback
kind-input = input task
kind-timer = timer task
kind-network = network task
kind-message = message task
kind-task = task
kind-task-of = { $source } task

wait-of-generator = an async generator waits
wait-of-combinator = Promise.{ $method } waits
unnamed-async-function = async function
unnamed-promise = a promise

node-inserted = { $node } inserted
node-removed = { $node } removed
no-value = none

line = line { $line }
line-of-html = HTML line { $line }
with-aside = { $text } ({ $aside })
clause-separator = ;{" "}
two-sentences = { $first } { $second }
line-as-subject = Line { $line }
place-as-subject = { $place }
unplaced-subject = It
placed = `{ $label }` ({ $place })
with-detail = { $place }: { $detail }
the-script = the script itself
the-step = the { $kind } { $name }
inside-package = inside { $package }
sentence = { $clause }.
list-separator = ,{" "}

# A trace holds the English of these, and `$variant` names the enum's variant.

role = { $english }
remark = { $english }
rule = { $english }
