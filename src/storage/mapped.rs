//! A mapped file, of which only the parts that were read lately stay in memory.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use memmap2::Mmap;

/// To read one byte may bring in this many, since Linux maps a file's cache in huge pages.
const WINDOW: usize = 2 << 20;
/// Once more windows than this have been read, all are given back.
const MAX_RESIDENT_WINDOWS: usize = 12;

pub struct MappedFile {
    map: Mmap,
    /// For each window. Threads may race on it, which only moves the next release a little.
    is_resident: Box<[AtomicBool]>,
    resident_count: AtomicUsize,
}

impl MappedFile {
    pub fn new(map: Mmap) -> Self {
        let is_resident = (0..=map.len() / WINDOW).map(|_| AtomicBool::new(false)).collect();
        Self { map, is_resident, resident_count: AtomicUsize::new(0) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Makes room for `part`, which is some of [`Self::bytes`].
    #[inline]
    pub fn will_read(&self, part: &[u8]) {
        let start = part.as_ptr().addr() - self.map.as_ptr().addr();
        let windows = &self.is_resident[start / WINDOW..=(start + part.len()) / WINDOW];
        if !windows.iter().all(|is_resident| is_resident.load(Relaxed)) {
            self.admit(windows);
        }
    }

    #[cold]
    fn admit(&self, windows: &[AtomicBool]) {
        let missing = windows.iter().filter(|is_resident| !is_resident.load(Relaxed)).count();
        if self.resident_count.fetch_add(missing, Relaxed) + missing > MAX_RESIDENT_WINDOWS {
            self.release();
            self.resident_count.store(windows.len(), Relaxed);
        }
        windows.iter().for_each(|is_resident| is_resident.store(true, Relaxed));
    }

    /// It covers the whole file, and so also what was read without notice.
    #[allow(unsafe_code)]
    fn release(&self) {
        self.is_resident.iter().for_each(|is_resident| is_resident.store(false, Relaxed));
        // SAFETY: the map is a read-only view of a file, so a page that is dropped comes back with
        // the same bytes when it is next read. If the call fails, the pages merely stay.
        #[cfg(unix)]
        let _ = unsafe { self.map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
    }
}
