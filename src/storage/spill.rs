//! Computed bytes that move to a temporary file when there are too many. The oldest go first, so
//! a value that a pass needs only for a moment never does.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use bytes::Bytes;

use super::lock;
use super::spill_file::SpillFile;

/// How many bytes stay in memory, beside the largest buffer so far.
const BUDGET: usize = 32 << 20;
/// A smaller buffer takes no more memory than its op does.
const SMALLEST: usize = 512;

/// Keeps the buffers that it has admitted within one budget.
pub struct Spiller {
    queue: Mutex<Queue>,
    /// The bytes of the buffers that are alive and in memory.
    resident_bytes: AtomicUsize,
    /// Why a buffer could not be read back, once that has happened.
    failure: OnceLock<io::Error>,
}

#[derive(Default)]
struct Queue {
    budget: usize,
    largest: usize,
    /// The buffers in memory, oldest first. Some may have been dropped.
    resident: VecDeque<Weak<Spillable>>,
    /// The file that is being filled. It goes with the last buffer in it.
    file: Weak<SpillFile>,
}

/// Immutable bytes, which may move at any time.
pub struct Spillable {
    len: usize,
    place: Mutex<Place>,
    spiller: Arc<Spiller>,
}

#[derive(Clone)]
enum Place {
    Memory(Bytes),
    File(Arc<SpillFile>, u64),
}

impl Spiller {
    pub fn new() -> Arc<Self> {
        Self::with_budget(BUDGET)
    }

    fn with_budget(budget: usize) -> Arc<Self> {
        let queue = Mutex::new(Queue { budget, ..Queue::default() });
        Arc::new(Self { queue, resident_bytes: AtomicUsize::new(0), failure: OnceLock::new() })
    }

    /// `None` if the bytes are too few to be worth it.
    pub fn admit(self: &Arc<Self>, bytes: &Bytes) -> Option<Arc<Spillable>> {
        let len = bytes.len();
        if len < SMALLEST {
            return None;
        }
        self.resident_bytes.fetch_add(len, Relaxed);
        let place = Mutex::new(Place::Memory(bytes.clone()));
        let admitted = Arc::new(Spillable { len, place, spiller: self.clone() });

        let mut queue = lock(&self.queue);
        queue.push(&admitted);
        if self.spill(&mut queue).is_err() {
            // There may well be enough memory, so the work goes on without the file.
            queue.budget = usize::MAX;
        }
        Some(admitted)
    }

    /// Fails if any buffer could not be read back. Nothing computed since then can be trusted.
    pub fn check(&self) -> io::Result<()> {
        let Some(why) = self.failure.get() else { return Ok(()) };
        Err(io::Error::other(format!("cannot read a constant back from its temporary file: {why}")))
    }

    fn spill(&self, queue: &mut Queue) -> io::Result<()> {
        while self.resident_bytes.load(Relaxed) > queue.budget.saturating_add(queue.largest) {
            let Some(oldest) = queue.resident.pop_front() else { break };
            if let Some(oldest) = oldest.upgrade() {
                oldest.move_to(queue.file_with_room()?)?;
            }
        }
        Ok(())
    }
}

impl Queue {
    fn push(&mut self, buffer: &Arc<Spillable>) {
        self.largest = self.largest.max(buffer.len);
        if self.resident.len() == self.resident.capacity() {
            self.resident.retain(|buffer| buffer.upgrade().is_some());
            self.resident.reserve(self.resident.len());
        }
        self.resident.push_back(Arc::downgrade(buffer));
    }

    fn file_with_room(&mut self) -> io::Result<Arc<SpillFile>> {
        if let Some(file) = self.file.upgrade().filter(|file| file.takes_more()) {
            return Ok(file);
        }
        let file = Arc::new(SpillFile::new()?);
        self.file = Arc::downgrade(&file);
        Ok(file)
    }
}

impl Spillable {
    pub fn len(&self) -> usize {
        self.len
    }

    /// `None` once it is in a file.
    pub fn in_memory(&self) -> Option<Bytes> {
        match &*lock(&self.place) {
            Place::Memory(bytes) => Some(bytes.clone()),
            Place::File(..) => None,
        }
    }

    /// `out` must be as long as `range`.
    ///
    /// Hashing and comparing read too, and cannot fail. So a failed read gives zeros, and is left
    /// for [`Spiller::check`] to report before any result is handed out.
    pub fn copy_to(&self, range: Range<usize>, out: &mut [u8]) {
        // A clone, so that other threads need not wait for the copy.
        let place = lock(&self.place).clone();
        match place {
            Place::Memory(bytes) => out.copy_from_slice(&bytes[range]),
            Place::File(file, start) => {
                if let Err(why) = file.read(start + range.start as u64, out) {
                    out.fill(0);
                    self.spiller.failure.get_or_init(|| why);
                }
            }
        }
    }

    fn move_to(&self, file: Arc<SpillFile>) -> io::Result<()> {
        let mut place = lock(&self.place);
        if let Place::Memory(bytes) = &*place {
            let start = file.append(bytes)?;
            self.spiller.resident_bytes.fetch_sub(self.len, Relaxed);
            *place = Place::File(file, start);
        }
        Ok(())
    }
}

impl Drop for Spillable {
    fn drop(&mut self) {
        if let Place::Memory(_) = &*lock(&self.place) {
            self.spiller.resident_bytes.fetch_sub(self.len, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(number: usize) -> Vec<u8> {
        (0..SMALLEST).map(|index| (index * 7 + number) as u8).collect()
    }

    fn admit(spiller: &Arc<Spiller>, numbers: Range<usize>) -> Vec<Arc<Spillable>> {
        numbers.map(|number| spiller.admit(&pattern(number).into()).unwrap()).collect()
    }

    fn second_half(buffer: &Spillable) -> Vec<u8> {
        let mut bytes = vec![1; SMALLEST / 2];
        buffer.copy_to(SMALLEST / 2..SMALLEST, &mut bytes);
        bytes
    }

    #[test]
    fn the_oldest_move_and_keep_their_bytes() {
        let spiller = Spiller::with_budget(SMALLEST);
        for (number, buffer) in admit(&spiller, 0..5).iter().enumerate() {
            assert_eq!(buffer.in_memory().is_some(), number >= 3);
            assert_eq!(second_half(buffer), pattern(number)[SMALLEST / 2..]);
        }
        assert!(spiller.check().is_ok());
    }

    #[test]
    fn what_is_dropped_makes_room_in_memory_and_on_disk() {
        let spiller = Spiller::with_budget(SMALLEST);
        let first = admit(&spiller, 0..1);
        (1..100).for_each(|number| drop(admit(&spiller, number..number + 1)));
        assert!(first[0].in_memory().is_some());

        let others = admit(&spiller, 1..4);
        assert!(lock(&spiller.queue).file.upgrade().is_some());
        drop((first, others));
        assert!(lock(&spiller.queue).file.upgrade().is_none());
    }

    #[test]
    fn a_failed_read_is_an_error_from_then_on() {
        let spiller = Spiller::with_budget(SMALLEST);
        let buffers = admit(&spiller, 0..3);
        lock(&spiller.queue).file.upgrade().unwrap().lose_contents();
        assert_eq!(second_half(&buffers[0]), [0; SMALLEST / 2]);
        assert!(spiller.check().unwrap_err().to_string().contains("temporary file"));
    }
}
