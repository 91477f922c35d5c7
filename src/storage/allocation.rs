//! Memory for a result.

use std::ops::{Deref, DerefMut};

use bytes::Bytes;
use memmap2::MmapMut;

/// Zeroed memory for a result. Large ones ask for huge pages: faulting in 4 KiB at a time costs
/// more than most kernels do.
pub enum Allocation {
    Heap(Vec<u8>),
    Mapped(MmapMut, usize),
}

impl Allocation {
    pub fn zeroed(len: usize) -> Self {
        const HUGE_PAGE: usize = 2 << 20;
        let map = (len >= HUGE_PAGE).then(|| MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE)));
        let Some(Ok(map)) = map else { return Self::Heap(vec![0; len]) };
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, 0, len / HUGE_PAGE * HUGE_PAGE);
        Self::Mapped(map, len)
    }

    pub fn freeze(self) -> Bytes {
        match self {
            Self::Heap(bytes) => bytes.into(),
            Self::Mapped(map, len) => Bytes::from_owner(map).slice(..len),
        }
    }
}

impl Deref for Allocation {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(map, len) => &map[..*len],
        }
    }
}

impl DerefMut for Allocation {
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(map, len) => &mut map[..*len],
        }
    }
}
