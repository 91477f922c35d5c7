//! Cache-sized chunks of work, on several threads when there are enough of them.

use std::cell::Cell;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::{LazyLock, Mutex};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

/// Below this many basic steps, waking another thread costs more than it saves.
const THRESHOLD: usize = 1 << 17;

/// Chunks are handed out in runs, so many that the threads end at about the same time.
const RUNS_PER_THREAD: usize = 16;
/// As the main thread has, since helpers also walk nested ops.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// Set for as long as this thread is inside [`on_one_thread`].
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
enum Helpers {
    /// The caller is a thread of a rayon pool, and has thereby chosen it.
    CallersPool,
    Own(&'static ThreadPool),
}

impl Helpers {
    /// `None` if `work` is too little, or if the system has no threads to give.
    fn for_work(work: usize) -> Option<Self> {
        static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
            let helpers = thread_count().checked_sub(1).filter(|&helpers| helpers > 0)?;
            ThreadPoolBuilder::new().num_threads(helpers).stack_size(STACK_BYTES).build().ok()
        });
        if work < THRESHOLD || IS_CONFINED.get() {
            None
        } else if rayon::current_thread_index().is_some() {
            Some(Self::CallersPool)
        } else {
            POOL.as_ref().map(Self::Own)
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

/// With the caller.
fn thread_count() -> usize {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Runs both, side by side if their `work` is worth it.
pub fn join<A, B: Send>(
    work: usize,
    a: impl FnOnce() -> A,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    let Some(helpers) = Helpers::for_work(work) else { return (a(), b()) };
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
    let Some(helpers) = Helpers::for_work(work).filter(|_| count > 1) else {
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

/// Like [`fill_chunks`], for work that cannot fail.
pub fn each_chunk<T: Send, S: Default>(
    out: &mut [T],
    chunk: usize,
    work: usize,
    fill: impl Fn(&mut S, usize, &mut [T]) + Sync,
) {
    let Ok(()) = fill_chunks(out, chunk, work, |scratch, index, chunk| {
        fill(scratch, index, chunk);
        Ok::<(), Infallible>(())
    });
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn stays_on_this_thread() -> bool {
        let here = thread::current().id();
        join(THRESHOLD, || thread::current().id(), || thread::current().id()) == (here, here)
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
        each_chunk(&mut out, 3, THRESHOLD, |(), index, chunk| {
            chunk.iter_mut().for_each(|it| *it += index)
        });
        assert!(out.iter().enumerate().all(|(position, &index)| index == position / 3));
        let fail_late =
            |_: &mut (), index, _: &mut [usize]| if index >= 300 { Err(index) } else { Ok(()) };
        assert_eq!(fill_chunks(&mut out, 3, THRESHOLD, fail_late), Err(300));
    }
}
