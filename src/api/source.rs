//! An input file, and places in it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::{fmt, io};

use bytes::Bytes;

use crate::diagnostic::{self, printable};
use crate::dialect::Op;
use crate::formats::{self, Format};
use crate::storage::Span;

/// A longer input is copied to a temporary file, so that it need not fit in memory.
const LONGEST_IN_MEMORY: u64 = 16 << 20;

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

    /// Copies the rest of a file or a pipe, which may change afterwards. Above 16 MiB, the copy is
    /// a nameless file in [`std::env::temp_dir`], which is mapped. If there is no place for that,
    /// the copy is in memory, unless part of a pipe has been lost in the attempt.
    #[allow(unsafe_code)]
    pub fn copy(name: &str, mut file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let mut contents = Vec::new();
        // A pipe does not tell its length, so its start is read to find out.
        if metadata.len() < LONGEST_IN_MEMORY {
            contents.reserve(metadata.len() as usize);
            file.take(LONGEST_IN_MEMORY).read_to_end(&mut contents)?;
            if (contents.len() as u64) < LONGEST_IN_MEMORY {
                return Ok(Self::new(name, contents));
            }
        }
        if let Ok(mut copy) = tempfile::tempfile() {
            let position = file.stream_position().ok().filter(|_| metadata.is_file());
            let copied = copy.write_all(&contents).and_then(|()| io::copy(&mut file, &mut copy));
            match (copied, position) {
                // SAFETY: the copy has no name, and nothing writes to it after this.
                (Ok(_), _) => return unsafe { Self::map(name, &copy) },
                (Err(_), Some(position)) => file.seek(SeekFrom::Start(position))?,
                (Err(error), None) => return Err(while_copying(error)),
            };
        }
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

fn while_copying(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!("{error}, while copying it to {} (set by TMPDIR)", folder.display()))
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
