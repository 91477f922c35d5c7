//! Large blocks of memory, in huge pages.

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

/// Makes room for `additional` items. Only the pages that are touched take memory, and those are
/// huge ones where the system has them. If it refuses the room, the table stays as it is.
pub fn reserve_in_huge_pages<T>(table: &mut Vec<T>, additional: usize) {
    if table.try_reserve_exact(additional).is_ok() {
        #[cfg(target_os = "linux")]
        advise_huge_pages(table.as_mut_ptr().cast(), table.capacity() * size_of::<T>());
    }
}

/// A large vector is a memory map. Advice for only part of its pages would split that map, and the
/// allocator could then not grow it without a copy.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge_pages(start: *mut std::ffi::c_void, len: usize) {
    let offset = start.addr() % rustix::param::page_size();
    let advice = rustix::mm::Advice::LinuxHugepage;
    // SAFETY: this advice changes only how the pages of a memory map are backed, and none of their
    // bytes. If the call fails, they merely stay small.
    let _ = unsafe { rustix::mm::madvise(start.wrapping_byte_sub(offset), offset + len, advice) };
}
