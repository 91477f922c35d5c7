//! Cache-sized chunks of work, on several threads when there are enough of them.

use std::cell::Cell;
use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Below this many basic steps, waking another thread costs more than it saves.
const THRESHOLD: usize = 1 << 17;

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

/// `None` if `work` is too little, or if the system has no threads to give.
fn pool_for(work: usize) -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build().ok());
    if work < THRESHOLD || IS_CONFINED.get() { None } else { POOL.as_ref() }
}

/// Runs both, side by side if their `work` is worth it.
pub fn join<A: Send, B: Send>(
    work: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    match pool_for(work) {
        Some(pool) => pool.join(a, b),
        None => (a(), b()),
    }
}

/// Calls `fill(scratch, index, chunk)` on each chunk of `out`, and returns the first error in
/// their order. `work` estimates the steps in all. A thread reuses its scratch value.
pub fn fill_chunks<T: Send, S: Default, E: Send>(
    out: &mut [T],
    chunk: usize,
    work: usize,
    fill: impl Fn(&mut S, usize, &mut [T]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let fill = |scratch: &mut S, (index, chunk)| fill(scratch, index, chunk);
    if let Some(pool) = pool_for(work) {
        let results = out.par_chunks_mut(chunk.max(1)).enumerate().map_init(S::default, fill);
        pool.install(|| results.find_first(Result::is_err)).unwrap_or(Ok(()))
    } else {
        let mut scratch = S::default();
        out.chunks_mut(chunk.max(1)).enumerate().try_for_each(|chunk| fill(&mut scratch, chunk))
    }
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
            assert!(!thread::spawn(stays_on_this_thread).join().unwrap());
        });
        assert!(!stays_on_this_thread());
    }
}
