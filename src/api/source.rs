//! An input file, and places in it.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Arc;
use std::{fmt, io};

use bytes::Bytes;

use crate::diagnostic::{self, printable};
use crate::dialect::Op;
use crate::formats::{self, Format};
use crate::storage::Span;

/// A named input. Cloning shares it, and so do the models that are read from it.
#[derive(Clone)]
pub struct Source(pub(super) Arc<diagnostic::Source>);

impl Source {
    /// `contents` are not copied.
    pub fn new(name: &str, contents: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self(Arc::new(formats::source(name, Bytes::from_owner(contents).into())))
    }

    /// Maps a file, and keeps only the parts that were read lately in memory. If the file's system
    /// cannot map it, all of it is read.
    ///
    /// # Safety
    ///
    /// Nothing may change or shorten the file while this, or a model that is read from it, exists.
    #[allow(unsafe_code)]
    pub unsafe fn map(name: &str, mut file: &File) -> io::Result<Self> {
        // SAFETY: the caller has promised it.
        // Some file systems allow only a private map.
        if let Ok(map) = unsafe { memmap2::MmapOptions::new().map_copy_read_only(file) } {
            return Ok(Self(Arc::new(formats::source(name, Span::of_file(map)))));
        }
        let mut contents = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut contents)?;
        Ok(Self::new(name, contents))
    }

    /// Going by its first bytes. `None` if it is known to be something else, such as a zip archive.
    pub fn format(&self) -> Option<Format> {
        formats::recognize(self.bytes()).ok()
    }

    /// Its contents. Text is in UTF-8, without a byte order mark. Offsets count from here.
    pub fn bytes(&self) -> &[u8] {
        self.0.text()
    }

    /// The place at this offset, or else the end.
    pub fn origin(&self, offset: usize) -> Origin {
        Origin { source: self.clone(), offset: offset.min(self.bytes().len()), op: None }
    }

    pub(super) fn origin_of(&self, op: Op) -> Origin {
        self.origin(op.origin().position).at_op(Some(op.name()))
    }
}

/// What a message is about: a place in a text, or an offset in a binary file, and perhaps the op
/// that came from there. It displays as `file:line:column`, or as `file: byte N`.
#[derive(Clone)]
pub struct Origin {
    source: Source,
    offset: usize,
    op: Option<String>,
}

impl Origin {
    /// The name of the file.
    pub fn file(&self) -> &str {
        self.source.0.name()
    }

    /// In bytes from the start of the file.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Both count from 1, and columns count bytes. `None` in a binary file.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let source = &self.source.0;
        (!source.is_binary()).then(|| source.line_and_column(self.offset))
    }

    /// The name of the op, such as `tosa.add`.
    pub fn op(&self) -> Option<&str> {
        self.op.as_deref()
    }

    pub(super) fn at_op(self, name: Option<&str>) -> Self {
        Self { op: name.map(str::to_owned), ..self }
    }

    pub(super) fn excerpt(&self) -> Option<String> {
        self.source.0.excerpt(self.offset)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = printable(self.file());
        match self.line_and_column() {
            Some((line, column)) => write!(f, "{file}:{line}:{column}"),
            None => write!(f, "{file}: byte {}", self.offset),
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
