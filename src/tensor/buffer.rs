//! The bytes of a tensor, wherever they are and in whatever form.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use super::deferred::HEAD;
use super::{Deferred, Workspace, hex};
use crate::storage::{Allocation, Span, Spillable};

/// How many bytes are decoded or encoded at a time, so that they stay in the cache.
const CHUNK: usize = 1 << 16;

/// Shared and immutable.
#[derive(Clone)]
pub enum Buffer {
    /// Part of an input.
    Decoded(Span),
    /// An even number of valid digits.
    Hex {
        digits: Span,
        has_lower_case: bool,
        /// Its threads decode them.
        workspace: Workspace,
    },
    /// In memory, and counted against no budget.
    Computed(Bytes),
    Spillable(Arc<Spillable>),
    Deferred(Arc<Deferred>),
}

impl Buffer {
    /// The hex digits that `text` starts with, less the last if their number is odd.
    pub fn leading_hex(workspace: &Workspace, text: &Span) -> Self {
        let upper = hex::count_digits(workspace, text, hex::Case::Upper);
        let all = upper + hex::count_digits(workspace, &text.slice(upper..), hex::Case::Any);
        Self::Hex {
            digits: text.slice(..all & !1),
            has_lower_case: all > upper,
            workspace: workspace.clone(),
        }
    }

    /// See [`super::Tensor::store_in`].
    pub fn stored_in(self, workspace: &Workspace) -> Self {
        self.admitted_to(workspace).unwrap_or(self)
    }

    /// `None` if it stays as it is.
    pub(super) fn admitted_to(&self, workspace: &Workspace) -> Option<Self> {
        let Self::Computed(bytes) = self else { return None };
        workspace.admit(bytes).map(Self::Spillable)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Decoded(bytes) => bytes.len(),
            Self::Hex { digits, .. } => digits.len() / 2,
            Self::Computed(bytes) => bytes.len(),
            Self::Spillable(bytes) => bytes.len(),
            Self::Deferred(bytes) => bytes.len(),
        }
    }

    /// Whether it is part of a mapped file, so that to hold on to it costs no memory.
    pub fn is_mapped(&self) -> bool {
        matches!(self, Self::Decoded(span) | Self::Hex { digits: span, .. } if span.is_mapped())
    }

    pub fn skip(&self, count: usize) -> Self {
        match self {
            Self::Decoded(bytes) => Self::Decoded(bytes.slice(count..)),
            &Self::Hex { ref digits, has_lower_case, ref workspace } => Self::Hex {
                digits: digits.slice(2 * count..),
                has_lower_case,
                workspace: workspace.clone(),
            },
            _ => Self::Computed(self.decode().slice(count..)),
        }
    }

    /// The bytes in `range`, which are put into `scratch` if they cannot be borrowed.
    pub fn read<'a>(&'a self, range: Range<usize>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        match self {
            Self::Decoded(bytes) => bytes.read(range),
            Self::Computed(bytes) => &bytes[range],
            _ => {
                scratch.resize(range.len(), 0);
                self.copy_to(range.start, scratch);
                scratch
            }
        }
    }

    /// Fills `out` with the bytes from `start` on.
    pub fn copy_to(&self, start: usize, out: &mut [u8]) {
        let end = start + out.len();
        match self {
            Self::Decoded(bytes) => out.copy_from_slice(bytes.read(start..end)),
            Self::Hex { digits, .. } => hex::decode(digits.read(2 * start..2 * end), out),
            Self::Computed(bytes) => out.copy_from_slice(&bytes[start..end]),
            Self::Spillable(bytes) => bytes.copy_to(start..end, out),
            Self::Deferred(bytes) => bytes.copy_to(start, out),
        }
    }

    /// All its bytes, in memory.
    pub fn decode(&self) -> Bytes {
        match self {
            Self::Decoded(bytes) => bytes.read_all(),
            Self::Computed(bytes) => bytes.clone(),
            Self::Deferred(bytes) => bytes.keep().decode(),
            Self::Spillable(bytes) if let Some(bytes) = bytes.in_memory() => bytes,
            Self::Spillable(bytes) => {
                let mut out = Allocation::zeroed(bytes.len());
                bytes.copy_to(0..bytes.len(), &mut out);
                out.freeze()
            }
            Self::Hex { workspace, .. } => {
                let mut out = Allocation::zeroed(self.len());
                workspace.each_chunk(&mut out, CHUNK, self.len(), |(), index, chunk| {
                    self.copy_to(CHUNK * index, chunk);
                });
                out.freeze()
            }
        }
    }

    /// Ranges that cover the buffer. They start short, since comparisons mostly end early.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let len = self.len();
        let next = move |last: &Range<usize>| {
            (last.end < len).then(|| last.end..len.min(last.end + CHUNK.min(4 * last.len())))
        };
        std::iter::successors(Some(0..len.min(HEAD)), next)
    }

    /// Shows `visit` all its bytes in order, until that fails.
    pub fn stream<E>(&self, visit: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        if let Self::Deferred(bytes) = self {
            return bytes.stream(visit);
        }
        let mut scratch = Vec::new();
        self.chunks().try_for_each(|at| visit(self.read(at, &mut scratch)))
    }

    /// Whether it is its first `width` bytes over and over.
    pub fn repeats_every(&self, width: usize) -> bool {
        let mut scratch = Vec::new();
        self.chunks().all(|at| {
            let bytes = self.read(at.start.saturating_sub(width)..at.end, &mut scratch);
            bytes.get(width..).is_none_or(|later| bytes.starts_with(later))
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.stream(&mut |bytes| out.write_all(bytes))
    }

    /// Writes the bytes as upper-case hex digits.
    pub fn write_hex(&self, out: &mut impl Write) -> io::Result<()> {
        if let Self::Hex { digits, has_lower_case: false, .. } = self {
            return digits.pieces().try_for_each(|(_, piece)| out.write_all(piece));
        }
        let mut text = Vec::new();
        self.stream(&mut |bytes| {
            bytes.chunks(CHUNK).try_for_each(|chunk| {
                text.resize(2 * chunk.len(), 0);
                const_hex::encode_to_slice_upper(chunk, &mut text).map_err(io::Error::other)?;
                out.write_all(&text)
            })
        })
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        let is_equal =
            |at: Range<usize>| self.read(at.clone(), &mut ours) == other.read(at, &mut theirs);
        self.len() == other.len() && self.chunks().all(is_equal)
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decode().fmt(f)
    }
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        // Without its spare capacity, which no budget would count.
        Self::Computed(bytes.into_boxed_slice().into())
    }
}

impl From<Deferred> for Buffer {
    fn from(deferred: Deferred) -> Self {
        Self::Deferred(Arc::new(deferred))
    }
}

impl From<Allocation> for Buffer {
    fn from(allocation: Allocation) -> Self {
        Self::Computed(allocation.freeze())
    }
}
