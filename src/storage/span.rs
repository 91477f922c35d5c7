//! Shared and immutable bytes, in memory or in a mapped file.

use std::ops::{Deref, Range, RangeBounds};
use std::sync::Arc;

use bytes::Bytes;
use memmap2::Mmap;

use super::mapped::MappedFile;

/// How many bytes a scan announces at a time.
const PIECE: usize = 1 << 20;

/// It derefs to its bytes. But code that reads much of it, or parts that lie far apart, goes through
/// [`Self::read`] or [`Self::pieces`], so that a mapped file does not pile up in memory.
#[derive(Clone, Default)]
pub struct Span {
    bytes: Bytes,
    file: Option<Arc<MappedFile>>,
}

impl Span {
    /// `map` must be a read-only view of a file.
    pub fn of_file(map: Mmap) -> Self {
        struct Owner(Arc<MappedFile>);
        impl AsRef<[u8]> for Owner {
            fn as_ref(&self) -> &[u8] {
                self.0.bytes()
            }
        }
        let file = Arc::new(MappedFile::new(map));
        Self { bytes: Bytes::from_owner(Owner(file.clone())), file: Some(file) }
    }

    pub fn is_mapped(&self) -> bool {
        self.file.is_some()
    }

    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        let bytes = self.bytes.slice(range);
        // An empty slice may point anywhere.
        let file = self.file.clone().filter(|_| !bytes.is_empty());
        Self { bytes, file }
    }

    /// Announces that the bytes in `range` are about to be read, and returns them.
    #[inline]
    pub fn read(&self, range: Range<usize>) -> &[u8] {
        let part = &self.bytes[range];
        if let Some(file) = &self.file {
            file.will_read(part);
        }
        part
    }

    /// Announces that some bytes at `offset` are about to be read.
    #[inline]
    pub fn visit(&self, offset: usize) {
        let offset = offset.min(self.len());
        self.read(offset..offset);
    }

    /// All its bytes in order, each piece with its offset.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let piece = |start: usize| (start, self.read(start..self.len().min(start + PIECE)));
        (0..self.len()).step_by(PIECE).map(piece)
    }

    /// Each offset at which `needle` starts.
    pub fn find_all<'a>(&'a self, needle: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        self.pieces().flat_map(move |(start, piece)| {
            let end = self.len().min(start + piece.len() + needle.len().saturating_sub(1));
            memchr::memmem::find_iter(&self[start..end], needle).map(move |at| start + at)
        })
    }

    /// Announces all its bytes at once.
    pub fn read_all(&self) -> Bytes {
        self.read(0..self.len());
        self.bytes.clone()
    }
}

impl Deref for Span {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<T: Into<Bytes>> From<T> for Span {
    fn from(bytes: T) -> Self {
        Self { bytes: bytes.into(), file: None }
    }
}
