//! Each way to drive the loop, and why it says it stopped.

use std::cell::Cell;
use std::pin::pin;
use std::time::{Duration, Instant};

use futures_lite::future::{block_on, poll_fn};
use tickscope::{Runtime, Stop, TaskSource};

use crate::started;

const TWO_TIMERS: &str = "
    setTimeout(() => { console.log('a'); queueMicrotask(() => console.log('b')); });
    setTimeout(() => console.log('c'), 5000);";

#[test]
fn a_step_is_one_task_and_its_microtasks() {
    let mut runtime = started(Runtime::builder(), TWO_TIMERS);
    assert_eq!((runtime.step(), &*runtime.output()), (Stop::Stepped, "a\nb\n"));
    assert_eq!(runtime.next_deadline(), Some(Duration::from_secs(5)));
    assert_eq!((runtime.step(), runtime.step()), (Stop::Stepped, Stop::Finished));
}

#[test]
fn running_until_idle_leaves_later_tasks_pending() {
    let mut runtime = started(Runtime::builder(), TWO_TIMERS);
    assert_eq!((runtime.run_until_idle(), &*runtime.output()), (Stop::Idle, "a\nb\n"));
    let [pending] = &runtime.pending()[..] else { panic!("one task is pending") };
    assert_eq!((pending.source, pending.site.as_ref().map(|site| site.line)), (TaskSource::Timer, Some(3)));
}

#[test]
fn running_until_a_promise_stops_as_soon_as_it_settles() {
    let mut runtime = started(Runtime::builder(), TWO_TIMERS);
    let promise =
        runtime.eval("new Promise((_, reject) => setTimeout(reject, 100))").unwrap().as_promise().unwrap();
    assert_eq!((runtime.run_until(&promise), &*runtime.output()), (Stop::Settled, "a\nb\n"));
    assert_eq!((runtime.run(), runtime.failures()), (Stop::Finished, vec![]));
}

#[test]
fn a_real_clock_sleeps_between_timers_and_never_spins() {
    let began = Instant::now();
    let mut runtime = started(Runtime::builder().real_clock(), "setTimeout(() => console.log('late'), 150)");
    let polls = Cell::new(0);
    let stop = {
        let mut run = pin!(runtime.run_async());
        block_on(poll_fn(|context| {
            polls.set(polls.get() + 1);
            run.as_mut().poll(context)
        }))
    };
    assert_eq!((stop, &*runtime.output()), (Stop::Finished, "late\n"));
    assert!(began.elapsed() >= Duration::from_millis(150), "a timer is never early");
    assert!(polls.get() < 10, "polled {} times", polls.get());
}

#[test]
fn a_step_on_a_real_clock_does_not_wait() {
    let mut runtime = started(Runtime::builder().real_clock(), "setTimeout(() => {}, 3_600_000)");
    assert_eq!(runtime.step(), Stop::Idle);
}
