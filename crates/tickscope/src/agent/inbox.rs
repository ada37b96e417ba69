//! Work that reaches the loop from outside: tasks from other threads, and futures.

use std::cell::RefCell;
use std::future::Future;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{self, Poll, Waker};

use boa_engine::object::builtins::JsPromise;
use boa_engine::value::TryIntoJs;
use boa_engine::{Context, JsResult, JsValue};
use futures_concurrency::future::FutureGroup;
use futures_lite::StreamExt;
use tickscope_core::{AgentId, TaskId, TaskSpec};

use super::tasks::Tasks;
use super::{Agent, Callback, Due, Work};
use crate::TaskSource;
use crate::trace::Note;

type SendCallback = Box<dyn FnOnce(&mut Context) -> JsResult<()> + Send>;
type Completion = Pin<Box<dyn Future<Output = (AgentId, TaskSource, Option<Box<Note>>, Option<Callback>)>>>;

#[derive(Default)]
struct Mailbox {
    tasks: Vec<(TaskSource, SendCallback)>,
    senders: usize,
    closed: bool,
    waker: Option<Waker>,
}

#[derive(Clone, Default)]
struct SharedMailbox(Arc<Mutex<Mailbox>>);

impl SharedMailbox {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change_and_wake(&self, change: impl FnOnce(&mut Mailbox)) {
        let waker = {
            let mut mailbox = self.lock();
            change(&mut mailbox);
            mailbox.waker.take()
        };
        waker.into_iter().for_each(Waker::wake);
    }
}

/// Queues tasks on one source from any thread, and wakes the loop. While one exists, the loop isn't finished.
///
/// ```
/// use tickscope::boa_engine::Source;
/// use tickscope::{Runtime, Stop, TaskSource};
///
/// let mut runtime = Runtime::builder().build()?;
/// let sender = runtime.sender(TaskSource::Custom("sensor"));
/// std::thread::spawn(move || sender.send(|context| context.eval(Source::from_bytes("console.log(21)")).map(drop)));
/// assert_eq!(runtime.run(), Stop::Finished);
/// assert_eq!(runtime.output(), "21\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
pub struct Sender {
    source: TaskSource,
    mailbox: SharedMailbox,
}

/// The runtime that a [`Sender`] belongs to is gone, or has halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the runtime is gone or has halted, so the task was not queued")]
#[non_exhaustive]
pub struct Disconnected;

impl Sender {
    fn new(source: TaskSource, mailbox: SharedMailbox) -> Self {
        mailbox.lock().senders += 1;
        Self { source, mailbox }
    }

    /// Queues `task`. One sender's tasks run in the order sent; an error from one is reported as uncaught.
    pub fn send(
        &self,
        task: impl FnOnce(&mut Context) -> JsResult<()> + Send + 'static,
    ) -> Result<(), Disconnected> {
        let mut task: Option<SendCallback> = Some(Box::new(task));
        self.mailbox.change_and_wake(|mailbox| {
            mailbox.tasks.extend(task.take_if(|_| !mailbox.closed).map(|task| (self.source, task)));
        });
        task.map_or(Ok(()), |_| Err(Disconnected))
    }
}

impl Clone for Sender {
    fn clone(&self) -> Self {
        Self::new(self.source, self.mailbox.clone())
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.mailbox.change_and_wake(|mailbox| mailbox.senders -= 1);
    }
}

impl std::fmt::Debug for Sender {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sender").field("source", &self.source).finish_non_exhaustive()
    }
}

/// Turns a future into a promise that settles in a task of `source`. Call it from a native function.
///
/// The loop polls the future on its own thread. While one is pending, a virtual clock runs at real speed.
///
/// ```
/// use tickscope::boa_engine::NativeFunction;
/// use tickscope::{Runtime, TaskSource};
///
/// let count_rows = NativeFunction::from_fn_ptr(|_, _, context| {
///     Ok(tickscope::spawn(context, TaskSource::Custom("database"), async { Ok(3) })?.into())
/// });
/// let mut runtime = Runtime::builder()
///     .extension(|context| context.register_global_callable("countRows".into(), 0, count_rows))
///     .build()?;
/// runtime.eval("countRows().then(console.log)")?;
/// runtime.run();
/// assert_eq!(runtime.output(), "3\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
///
/// # Errors
///
/// If `context` doesn't belong to a [`Runtime`](crate::Runtime).
pub fn spawn<T: TryIntoJs + 'static>(
    context: &mut Context,
    source: TaskSource,
    future: impl Future<Output = JsResult<T>> + 'static,
) -> JsResult<JsPromise> {
    let agent = Agent::try_of(context)?;
    let (promise, resolvers) = JsPromise::new_pending(context);
    let note = agent.run.tasks.note(context, None, || "settle the host's promise".into());
    agent.inbox.await_task(source, note, async move {
        let result = future.await;
        Box::new(move |context: &mut Context| {
            match result.and_then(|value| value.try_into_js(context)) {
                Ok(value) => resolvers.resolve.call(&JsValue::undefined(), &[value], context),
                Err(error) => {
                    resolvers.reject.call(&JsValue::undefined(), &[error.into_opaque(context)?], context)
                }
            }
            .map(drop)
        }) as Callback
    });
    Ok(promise)
}

/// The loop's end of its senders and futures.
#[derive(Default)]
pub(crate) struct Inbox {
    mailbox: RefCell<Option<SharedMailbox>>,
    /// Those of every agent, since one loop polls them all.
    futures: Rc<RefCell<FutureGroup<Completion>>>,
    owner: AgentId,
}

/// What may still arrive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expecting {
    Nothing,
    Senders,
    Futures,
}

impl Inbox {
    pub(super) fn for_worker(&self, owner: AgentId) -> Self {
        Self { mailbox: RefCell::default(), futures: self.futures.clone(), owner }
    }

    pub(crate) fn sender(&self, source: TaskSource) -> Sender {
        Sender::new(source, self.mailbox.borrow_mut().get_or_insert_default().clone())
    }

    /// Queues the task that `future` gives, if it does.
    pub(crate) fn await_task(
        &self,
        source: TaskSource,
        note: Option<Box<Note>>,
        future: impl Future<Output = impl Into<Option<Callback>>> + 'static,
    ) {
        let owner = self.owner;
        self.futures.borrow_mut().insert(Box::pin(async move { (owner, source, note, future.await.into()) }));
    }

    /// Turns senders away from now on.
    pub(crate) fn close(&self) {
        let undelivered = self.mailbox.borrow().as_ref().map(|mailbox| {
            let mut mailbox = mailbox.lock();
            mailbox.closed = true;
            std::mem::take(&mut mailbox.tasks)
        });
        // Outside the lock: a task may hold a sender.
        drop(undelivered);
    }

    /// Queues whatever has arrived. `waker` hears of the next arrival.
    pub(crate) fn collect_arrivals(&self, tasks: &Tasks, waker: &Waker) -> Expecting {
        let mut expecting = Expecting::Nothing;
        let mailbox = self.mailbox.borrow().clone();
        if let Some(mailbox) = mailbox {
            let arrived = {
                let mut mailbox = mailbox.lock();
                mailbox.waker = Some(waker.clone());
                expecting = if mailbox.senders > 0 { Expecting::Senders } else { expecting };
                std::mem::take(&mut mailbox.tasks)
            };
            for (source, task) in arrived {
                // No step or line of the program's causes it.
                let note = tasks
                    .tracer
                    .as_ref()
                    .map(|_| Note { label: "the host's task".into(), ..Note::default() });
                queue_arrival(tasks, self.owner, source, note.map(Box::new), task);
            }
        }
        let mut futures = self.futures.borrow_mut();
        while !futures.is_empty() {
            match futures.poll_next(&mut task::Context::from_waker(waker)) {
                Poll::Ready(Some((owner, source, note, task))) => {
                    _ = task.map(|task| queue_arrival(tasks, owner, source, note, task))
                }
                _ => return Expecting::Futures,
            }
        }
        expecting
    }
}

fn queue_arrival(
    tasks: &Tasks,
    owner: AgentId,
    source: TaskSource,
    note: Option<Box<Note>>,
    task: Callback,
) -> TaskId {
    let spec = TaskSpec { lane: Some(0), ..TaskSpec::new(source) };
    tasks.queue_on(owner, spec, Due::NOW, note, Work::Host(task))
}
