# The words of the page that `view` writes, which the playground has too. `page/fluent.js` reads them.

quiz = Quiz
theme = Light or dark
keys = Keys
zoom-out = Zoom out
zoom-in = Zoom in
previous-step = Previous step
back = Back
forward = Forward
next-step = Next step
play = Play or pause
axis-hint = Change the axis
by-time = Time
by-order = Order
this-step = This step
causes = Chain of causes
plot = The steps and waits of each track
controls = Move through the run
scrubber = Place in the run
speed = Speed
pool = Lines to place
chosen = Your order
source = Source
console = Console
stack = Call stack
microtask-queue = Microtask queue
task-queues = Task queues
promises = Promises
promised = Waiting for a promise
timed = Timers and requests
timeline = Timeline
console-hint = choose a line to see its causes
question = In what order does it print?
how-to-guess = Choose the lines one by one. Choose one again to take it back.
start-over = Start over
key-move = back, forward (a presenter's clicker works too)
key-step = a whole step
key-print = previous, next printed line
key-ends = start, end
key-play = play or pause
key-flag = next error, finding or race
key-quiz = the quiz
key-axis = the timeline's axis and zoom
key-theme = light or dark
not-yet-due = not yet due
ready-but-waiting = ready, kept waiting
running = running
anonymous = (anonymous)
step-of = step { $step } of { $last }
end = end
empty = empty
causes-heading = Causes
stop = stopped
stop-badge = stopped
error = error
error-badge = { $count ->
    [one] 1 error
   *[other] { $count } errors
  }
notice = note
notice-badge = { $count ->
    [one] 1 note
   *[other] { $count } notes
  }
finding = finding
finding-badge = { $count ->
    [one] 1 finding
   *[other] { $count } findings
  }
race = race
race-badge = race
in-function = in { $name }
go-to-flag = Go to it (F)
race-heading = Race
comes-before = comes before
right = Right.
also-right = Right: that order is legal too, though this run takes another.
first-mistake = Line { $line } of your guess is the first mistake.
untried-guess = Line { $line } of your guess differs from every order that was tried.
legal-so-far = Up to there it is a legal order, in which `{ $text }` is next.
show-me = Show me
more = { $count } more
due-at = at { $time }
pending = pending
fulfilled = fulfilled
rejected = rejected
built-in = built in
waiting-for-it = Waiting for it: { $waiters }
track-script = script
track-microtasks = microtasks
track-input = input
track-timers = timers
track-network = network
track-immediates = immediates
track-messages = messages
track-scheduler = scheduler
track-dom = DOM tasks
track-close = close
track-frame = frame callbacks
track-rendering = rendering
track-idle = idle
task = task
frame = frame
paint = paint
idle = idle
phase = { $phase } phase
run-is-over = The run is over
why-next = Why next?
more-lines = { $count ->
    [one] 1 more line
   *[other] { $count } more lines
  }
to-come = { $lines } to come. What is next?
earlier-lines = { $count } earlier lines
kept-waiting = kept waiting
step = step { $step }
steps = Steps
view-hint = Quiz on or off
no-question = This program prints too few or too many lines to put in order. Step through it, and say each line before it shows.
on-worker = { $worker }: { $queue }
