//! Cache-sized chunks of work, on several threads when there are enough of them.

use std::cell::Cell;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::Workspace;

/// Below this many basic steps, waking another thread costs more than it saves.
const THRESHOLD: usize = 1 << 17;

/// Chunks are handed out in runs, so many that the threads end at about the same time.
const RUNS_PER_THREAD: usize = 16;
/// As the main thread has, since helpers also walk nested ops.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// Set for as long as this thread is inside [`on_one_thread`]. No workspace can hold this: the
    /// closure may use models that were read before it, and that other threads are using too.
    static IS_CONFINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and keeps all that it does on the calling thread. Other threads and later calls
/// are not affected, and no result depends on it.
pub fn on_one_thread<T>(work: impl FnOnce() -> T) -> T {
    /// Also restores the setting if `work` panics.
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_CONFINED.set(self.0);
        }
    }
    let _restore = Restore(IS_CONFINED.replace(true));
    work()
}

/// The threads that help the caller, which does its own share and so never waits for them to wake.
enum Helpers<'w> {
    /// The caller is a thread of a rayon pool, and has thereby chosen it.
    CallersPool,
    Own(&'w ThreadPool),
}

impl<'w> Helpers<'w> {
    /// `None` if `work` is too little, or if the system has no threads to give.
    fn for_work(workspace: &'w Workspace, work: usize) -> Option<Self> {
        if work < THRESHOLD || IS_CONFINED.get() {
            None
        } else if rayon::current_thread_index().is_some() {
            Some(Self::CallersPool)
        } else {
            workspace.helpers.get_or_init(shared_pool).as_deref().map(Self::Own)
        }
    }

    fn count(&self) -> usize {
        match self {
            Self::CallersPool => rayon::current_num_threads() - 1,
            Self::Own(pool) => pool.current_num_threads(),
        }
    }

    fn scope<'s, T>(&self, work: impl FnOnce(&Scope<'s>) -> T) -> T {
        match self {
            Self::CallersPool => rayon::in_place_scope(work),
            Self::Own(pool) => pool.in_place_scope(work),
        }
    }
}

/// Workspaces that are alive at the same time share their helpers, so that a hundred models do not
/// start a hundred threads for each core. The threads end with the last of them.
fn shared_pool() -> Option<Arc<ThreadPool>> {
    static RUNNING: Mutex<Weak<ThreadPool>> = Mutex::new(Weak::new());
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = running.upgrade() {
        return Some(pool);
    }
    let helpers = thread_count().checked_sub(1).filter(|&helpers| helpers > 0)?;
    let pool = ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES).build();
    let pool = Arc::new(pool.ok()?);
    *running = Arc::downgrade(&pool);
    Some(pool)
}

/// With the caller.
fn thread_count() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

impl Workspace {
    /// Runs both, side by side if their `work` is worth it.
    pub fn join<A, B: Send>(
        &self,
        work: usize,
        a: impl FnOnce() -> A,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let Some(helpers) = Helpers::for_work(self, work) else { return (a(), b()) };
        let mut second = None;
        let first = helpers.scope(|scope| {
            scope.spawn(|_| second = Some(b()));
            a()
        });
        (first, second.expect("a scope waits for its tasks"))
    }

    /// Calls `fill(scratch, index, chunk)` on each chunk of `out`, and returns the first error in
    /// their order. `work` estimates the steps in all. A thread reuses its scratch value.
    pub fn fill_chunks<T: Send, S: Default, E: Send>(
        &self,
        out: &mut [T],
        chunk: usize,
        work: usize,
        fill: impl Fn(&mut S, usize, &mut [T]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let chunk = chunk.max(1);
        let fill_run = |scratch: &mut S, first: usize, run: &mut [T]| {
            (first..)
                .zip(run.chunks_mut(chunk))
                .try_for_each(|(index, chunk)| fill(scratch, index, chunk))
        };
        let count = out.len().div_ceil(chunk);
        let Some(helpers) = Helpers::for_work(self, if count > 1 { work } else { 0 }) else {
            return fill_run(&mut S::default(), 0, out);
        };

        let per_run = count.div_ceil(RUNS_PER_THREAD * (helpers.count() + 1));
        let runs = Mutex::new(out.chunks_mut(per_run * chunk).enumerate());
        let errors = Mutex::new(Vec::new());
        // Helpers start from the back, so that two threads seldom wait for one new page.
        let take_runs = |is_helper: bool| {
            let mut scratch = S::default();
            let next = || {
                let mut runs = runs.lock().expect("taking a run does not panic");
                if is_helper { runs.next_back() } else { runs.next() }
            };
            for (index, run) in std::iter::from_fn(next) {
                if let Err(error) = fill_run(&mut scratch, index * per_run, run) {
                    errors.lock().expect("noting an error does not panic").push((index, error));
                }
            }
        };
        helpers.scope(|scope| {
            (0..helpers.count().min(count - 1)).for_each(|_| scope.spawn(|_| take_runs(true)));
            take_runs(false);
        });
        let errors = errors.into_inner().expect("noting an error does not panic");
        errors.into_iter().min_by_key(|&(index, _)| index).map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Keeps the order of `items`.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: usize,
        convert: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let mut pairs: Vec<_> = items.map(|item| (Some(item), None)).collect();
        self.each_chunk(&mut pairs, 1, work, |(), _, pair| {
            let (item, result) = &mut pair[0];
            *result = item.take().map(&convert);
        });
        pairs.into_iter().filter_map(|(_, result)| result).collect()
    }

    /// Like [`Self::fill_chunks`], for work that cannot fail.
    pub fn each_chunk<T: Send, S: Default>(
        &self,
        out: &mut [T],
        chunk: usize,
        work: usize,
        fill: impl Fn(&mut S, usize, &mut [T]) + Sync,
    ) {
        let Ok(()) = self.fill_chunks(out, chunk, work, |scratch, index, chunk| {
            fill(scratch, index, chunk);
            Ok::<(), Infallible>(())
        });
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn stays_on_this_thread() -> bool {
        let here = thread::current().id();
        Workspace::default().join(THRESHOLD, || thread::current().id(), || thread::current().id())
            == (here, here)
    }

    #[test]
    fn one_thread_holds_only_for_the_caller_and_the_call() {
        on_one_thread(|| {
            assert!(stays_on_this_thread());
            assert_eq!(thread::spawn(stays_on_this_thread).join().unwrap(), thread_count() == 1);
        });
        assert_eq!(stays_on_this_thread(), thread_count() == 1);
    }

    #[test]
    fn every_chunk_is_filled_once_and_the_first_error_wins() {
        let mut out = vec![0; 1000];
        let workspace = Workspace::default();
        workspace.each_chunk(&mut out, 3, THRESHOLD, |(), index, chunk| {
            chunk.iter_mut().for_each(|it| *it += index)
        });
        assert!(out.iter().enumerate().all(|(position, &index)| index == position / 3));
        let fail_late =
            |_: &mut (), index, _: &mut [usize]| if index >= 300 { Err(index) } else { Ok(()) };
        assert_eq!(workspace.fill_chunks(&mut out, 3, THRESHOLD, fail_late), Err(300));
    }
}
