//! Cache-sized pieces of work, on several threads when there are enough of them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Below this many basic steps, waking another thread costs more than it saves.
const THRESHOLD: usize = 1 << 17;

static ENABLED: AtomicBool = AtomicBool::new(true);

/// Keeps all later work on the calling thread. No result depends on it.
pub fn disable_threads() {
    ENABLED.store(false, Ordering::Relaxed);
}

/// `None` if `work` is too little, or if the system has no threads to give.
fn pool_for(work: usize) -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().build().ok());
    (work >= THRESHOLD && ENABLED.load(Ordering::Relaxed)).then(|| POOL.as_ref())?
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

/// Calls `fill(scratch, index, piece)` on each piece of `out`, and returns the first error in
/// their order. `work` estimates the steps in all. A thread reuses its scratch value.
pub fn fill_pieces<T: Send, S: Default, E: Send>(
    out: &mut [T],
    piece: usize,
    work: usize,
    fill: impl Fn(&mut S, usize, &mut [T]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let fill = |scratch: &mut S, (index, piece)| fill(scratch, index, piece);
    if let Some(pool) = pool_for(work) {
        let results = out.par_chunks_mut(piece.max(1)).enumerate().map_init(S::default, fill);
        pool.install(|| results.find_first(Result::is_err)).unwrap_or(Ok(()))
    } else {
        let mut scratch = S::default();
        out.chunks_mut(piece.max(1)).enumerate().try_for_each(|piece| fill(&mut scratch, piece))
    }
}
