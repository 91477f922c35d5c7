//! Computed bytes that move to a temporary file when there are too many. The oldest go first, so
//! a value that a pass needs only for a moment never does.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bytes::Bytes;
use foldhash::HashMap;

/// How many bytes stay in memory, beside the largest buffer so far.
const BUDGET: usize = 32 << 20;
/// A smaller buffer takes no more memory than its op does.
const SMALLEST: usize = 512;

thread_local! {
    /// Set for as long as this thread is inside [`with_spilling`].
    static CURRENT: RefCell<Option<Spiller>> = const { RefCell::new(None) };
}

/// Runs `work`, and keeps about 32 MiB of the tensors that it makes in memory, plus the largest.
/// The older ones move to a nameless file in [`std::env::temp_dir`], or stay if that cannot be
/// written. Other threads and later calls are not affected, and no result depends on it.
///
/// The file goes with the last tensor in it. A forked process must not use those tensors.
pub fn with_spilling<T>(work: impl FnOnce() -> T) -> T {
    with_budget(BUDGET, work)
}

fn with_budget<T>(budget: usize, work: impl FnOnce() -> T) -> T {
    /// Also restores the setting if `work` panics.
    struct Restore(Option<Spiller>);
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0.take());
        }
    }
    let _restore = Restore(CURRENT.replace(Some(Spiller { budget, ..Spiller::default() })));
    work()
}

/// Immutable bytes, which may move at any time.
pub struct Spillable {
    len: usize,
    place: Mutex<Place>,
}

#[derive(Clone)]
enum Place {
    Memory(Bytes, Arc<AtomicUsize>),
    File(Arc<Mutex<SpillFile>>, u64),
}

impl Spillable {
    /// `None` if the bytes are few, or outside [`with_spilling`].
    pub fn new(bytes: &Bytes) -> Option<Arc<Self>> {
        if bytes.len() < SMALLEST {
            return None;
        }
        CURRENT.with_borrow_mut(|spiller| Some(spiller.as_mut()?.admit(bytes.clone())))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// `None` once it is in the file.
    pub fn in_memory(&self) -> Option<Bytes> {
        match &*lock(&self.place) {
            Place::Memory(bytes, _) => Some(bytes.clone()),
            Place::File(..) => None,
        }
    }

    /// `out` must be as long as `range`.
    pub fn copy_to(&self, range: Range<usize>, out: &mut [u8]) {
        // A clone, so that other threads need not wait for the copy.
        let place = lock(&self.place).clone();
        match place {
            Place::Memory(bytes, _) => out.copy_from_slice(&bytes[range]),
            Place::File(file, start) => (lock(&file).read(start + range.start as u64, out))
                .expect("a private file gives back what was written to it"),
        }
    }

    fn move_to(&self, file: &Arc<Mutex<SpillFile>>) -> io::Result<()> {
        let mut place = lock(&self.place);
        if let Place::Memory(bytes, total) = &*place {
            let start = lock(file).write(bytes)?;
            total.fetch_sub(self.len, Relaxed);
            *place = Place::File(file.clone(), start);
        }
        Ok(())
    }
}

impl Drop for Spillable {
    fn drop(&mut self) {
        match &*lock(&self.place) {
            Place::Memory(_, total) => _ = total.fetch_sub(self.len, Relaxed),
            Place::File(file, start) => lock(file).free(*start, self.len),
        }
    }
}

#[derive(Default)]
struct Spiller {
    budget: usize,
    largest: usize,
    /// Oldest first. Some may have been dropped.
    in_memory: VecDeque<Weak<Spillable>>,
    /// The bytes of those that have not.
    total: Arc<AtomicUsize>,
    file: Option<Arc<Mutex<SpillFile>>>,
}

impl Spiller {
    fn admit(&mut self, bytes: Bytes) -> Arc<Spillable> {
        let len = bytes.len();
        self.largest = self.largest.max(len);
        self.total.fetch_add(len, Relaxed);
        let place = Mutex::new(Place::Memory(bytes, self.total.clone()));
        let admitted = Arc::new(Spillable { len, place });
        if self.in_memory.len() == self.in_memory.capacity() {
            self.in_memory.retain(|buffer| buffer.upgrade().is_some());
            self.in_memory.reserve(self.in_memory.len());
        }
        self.in_memory.push_back(Arc::downgrade(&admitted));
        if self.spill().is_err() {
            // There may well be enough memory, so the work goes on without the file.
            self.budget = usize::MAX;
        }
        admitted
    }

    fn spill(&mut self) -> io::Result<()> {
        while self.total.load(Relaxed) > self.budget.saturating_add(self.largest) {
            let Some(oldest) = self.in_memory.pop_front() else { break };
            let Some(oldest) = oldest.upgrade() else { continue };
            let file = match &self.file {
                Some(file) => file,
                None => self.file.insert(Arc::new(Mutex::new(SpillFile::new()?))),
            };
            oldest.move_to(file)?;
        }
        Ok(())
    }
}

struct SpillFile {
    file: File,
    len: u64,
    /// Where buffers of each length have been. A weight's successor is mostly as long as it was.
    gaps: HashMap<usize, Vec<u64>>,
}

impl SpillFile {
    fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, len: 0, gaps: HashMap::default() })
    }

    /// Returns where the bytes start.
    fn write(&mut self, bytes: &[u8]) -> io::Result<u64> {
        let start = self.gaps.get_mut(&bytes.len()).and_then(Vec::pop).unwrap_or(self.len);
        self.file.seek(SeekFrom::Start(start))?;
        self.file.write_all(bytes)?;
        self.len = self.len.max(start + bytes.len() as u64);
        Ok(start)
    }

    fn read(&mut self, start: u64, out: &mut [u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(out)
    }

    fn free(&mut self, start: u64, len: usize) {
        self.gaps.entry(len).or_default().push(start);
    }
}

/// No panic can leave one of these values half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(number: usize) -> Vec<u8> {
        (0..SMALLEST).map(|index| (index * 7 + number) as u8).collect()
    }

    fn buffer(number: usize) -> Arc<Spillable> {
        Spillable::new(&pattern(number).into()).unwrap()
    }

    fn second_half(buffer: &Spillable) -> Vec<u8> {
        let mut bytes = vec![0; SMALLEST / 2];
        buffer.copy_to(SMALLEST / 2..SMALLEST, &mut bytes);
        bytes
    }

    #[test]
    fn the_oldest_move_and_keep_their_bytes() {
        let buffers: Vec<_> = with_budget(SMALLEST, || (0..5).map(buffer).collect());
        for (number, buffer) in buffers.iter().enumerate() {
            assert_eq!(buffer.in_memory().is_some(), number >= 3);
            assert_eq!(second_half(buffer), pattern(number)[SMALLEST / 2..]);
        }
        assert!(Spillable::new(&pattern(0).into()).is_none());
    }

    #[test]
    fn what_is_dropped_makes_room_in_memory_and_in_the_file() {
        with_budget(SMALLEST, || {
            let first = buffer(0);
            (1..100).for_each(|number| drop(buffer(number)));
            assert!(first.in_memory().is_some());

            let mut live: VecDeque<_> = (1..4).map(buffer).collect();
            for number in 4..100 {
                live.pop_front();
                live.push_back(buffer(number));
            }
            let Place::File(file, _) = lock(&first.place).clone() else { panic!("it must move") };
            assert_eq!(lock(&file).len, 2 * SMALLEST as u64);
            assert_eq!(second_half(&first), pattern(0)[SMALLEST / 2..]);
            assert_eq!(second_half(&live[0]), pattern(97)[SMALLEST / 2..]);
        });
    }
}
