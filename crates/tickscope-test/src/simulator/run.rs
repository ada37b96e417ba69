//! Shares the files, and then their tests' searches, among worker processes.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Condvar, Mutex, PoisonError, mpsc};

use tickscope_process::{TestWorker, interrupt};

use super::default_order::FirstRun;
use super::other_files;
use super::project::TestFile;
use super::search::Searcher;
use crate::results::{Status, TestResult};

/// Loading a file again costs about as much as a few searches, so a worker takes this many at once.
const SEARCHES_PER_TASK: usize = 12;

enum Task {
    DefaultOrder,
    /// These results, by their place in the file, all the tests that ran, and the file as it was loaded.
    Search(Vec<(usize, TestResult)>, Vec<String>, Box<TestFile>),
}

/// What the workers tell the main thread, of the file with this index.
enum News {
    DefaultOrder(usize, Vec<TestResult>),
    Searched(usize, usize, Box<TestResult>),
}

/// The tasks that wait, each with its file's index, and how many files may yet add some.
struct Queue {
    state: Mutex<(VecDeque<(usize, Task)>, usize)>,
    changed: Condvar,
}

impl Queue {
    fn take(&self) -> Option<(usize, Task)> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.changed.wait_while(state, |(tasks, may_add)| tasks.is_empty() && *may_add > 0);
        state.unwrap_or_else(PoisonError::into_inner).0.pop_front()
    }

    fn add_searches(&self, tasks: impl DoubleEndedIterator<Item = (usize, Task)>) {
        let (waiting, may_add) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        // Ahead of the other files, so that a budget that runs out has bought some searches.
        tasks.rev().for_each(|task| waiting.push_front(task));
        *may_add -= 1;
        self.changed.notify_all();
    }
}

/// Gives each file's results, unless an interrupt came first. Without a `searcher`, only the default order runs.
///
/// Only the tests that are `wanted` are searched. `tally` hears how many more files have run in the default order.
pub(crate) fn run(
    files: &[TestFile],
    pattern: Option<&str>,
    searcher: Option<&Searcher>,
    wanted: &(dyn Fn(&TestFile, &TestResult) -> bool + Sync),
    tally: &dyn Fn(usize),
) -> Vec<Option<Vec<TestResult>>> {
    let mut order = Vec::from_iter(0..files.len());
    if searcher.is_none() {
        // So that no core is left alone with a long file at the end.
        order.sort_by_cached_key(|index| {
            Reverse(std::fs::metadata(&files[*index].path).map_or(0, |it| it.len()))
        });
    }
    let tasks = order.into_iter().map(|index| (index, Task::DefaultOrder)).collect();
    let queue = Queue { state: Mutex::new((tasks, files.len())), changed: Condvar::new() };
    let (sender, news) = mpsc::channel();
    let work = |sender: mpsc::Sender<News>| {
        let mut worker = None;
        while let Some((index, task)) = queue.take() {
            let file = &files[index];
            let worker = worker.get_or_insert_with(|| TestWorker::new(&file.job));
            match task {
                Task::DefaultOrder if interrupt::happened() => queue.add_searches(std::iter::empty()),
                Task::DefaultOrder => {
                    let (mut first, loaded) = other_files::first_run(worker, file, pattern);
                    let mut to_search = searchable(&first);
                    to_search.retain(|(_, test)| searcher.is_some() && wanted(file, test));
                    // Until its search has ended.
                    to_search.iter().for_each(|(place, _)| first.results[*place].cut_short = true);
                    // Ctrl-C reaches the workers too, and their death is no result.
                    if !interrupt::happened() {
                        _ = sender.send(News::DefaultOrder(index, first.results));
                    }
                    let shares = to_search.chunks(SEARCHES_PER_TASK);
                    let task =
                        |share: &[_]| Task::Search(share.to_vec(), first.ran.clone(), loaded.clone().into());
                    queue.add_searches(shares.map(|share| (index, task(share))));
                }
                Task::Search(tests, ran, file) => searcher.into_iter().for_each(|searcher| {
                    searcher.search_all(worker, &file, &tests, &ran, |place, result| {
                        if result.status == Status::Flaky || !interrupt::happened() {
                            _ = sender.send(News::Searched(index, place, result.into()));
                        }
                    });
                }),
            }
        }
    };
    let mut results = vec![None; files.len()];
    std::thread::scope(|scope| {
        for sender in
            std::iter::repeat_n(sender, std::thread::available_parallelism().map_or(1, NonZero::get))
        {
            scope.spawn(|| work(sender));
        }
        for news in news {
            match news {
                News::DefaultOrder(file, tests) => {
                    results[file] = Some(tests);
                    tally(1);
                }
                News::Searched(file, place, test) => {
                    if let Some(tests) = &mut results[file] {
                        tests[place] = *test;
                    }
                }
            }
        }
    });
    results
}

fn searchable(first: &FirstRun) -> Vec<(usize, TestResult)> {
    // A test that fails may pass in another order, unless it never ran to its end.
    let is_clean = |result: &TestResult| {
        matches!(result.status, Status::Passed | Status::Failed)
            && first.ran.contains(&result.name)
            && !first.with_strays.contains(&result.name)
    };
    first.results.iter().cloned().enumerate().filter(|(_, result)| is_clean(result)).collect()
}
