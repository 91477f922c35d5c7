//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Error;
use crate::api::ErrorKind;
use crate::storage::output::{self, Draft, Stream};

/// How long to wait for the reader of a full pipe.
const PAUSE: Duration = Duration::from_millis(1);

/// A file that is being written. Dropping it without [`Self::commit`] leaves the path as it was.
///
/// | At the path | What happens |
/// | --- | --- |
/// | Nothing | The file appears when it is complete |
/// | A file | A new one with its owner and permissions replaces it, once that has reached the disk |
/// | A file that cannot be replaced | It is overwritten when the contents are complete |
/// | An empty file | It is written directly, and emptied again on failure |
/// | A device, a pipe or `/dev/stdout` | It is written directly |
///
/// A symbolic link stands for the file that it names. Clones share the one file.
#[derive(Clone)]
pub struct OutputFile(Arc<Mutex<Option<Box<dyn Draft>>>>);

impl OutputFile {
    /// It fails at once if `path` cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        output::open(path).map(Self::new)
    }

    /// Writes directly to a file that is open already, such as standard output.
    pub fn from_stream(file: File) -> Self {
        Self::new(Box::new(Stream(file)))
    }

    /// The path that [`Self::open`] would write, with links followed. It need not exist.
    pub fn resolve(path: &Path) -> io::Result<PathBuf> {
        let target = output::follow_links(path)?.unwrap_or_else(|| path.into());
        match (target.parent(), target.file_name()) {
            (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
            _ => Ok(target),
        }
    }

    /// Whether `path` is a device, a pipe or an open descriptor, to which a second write would add.
    pub fn is_stream(path: &Path) -> bool {
        path.exists() && !path.is_file() || matches!(output::follow_links(path), Ok(None))
    }

    /// Makes the contents final. An error at sync or at close is an error here.
    pub fn commit(self) -> io::Result<()> {
        // The lock is held throughout, so that `discard` waits for the end.
        let mut draft = self.lock();
        draft.take().ok_or_else(closed)?.commit()
    }

    /// Whether a person sees what is written.
    pub fn is_terminal(&self) -> bool {
        self.lock().as_ref().is_some_and(|draft| draft.is_terminal())
    }

    /// Whether part of the contents could stay behind if a signal ended the process.
    pub fn leaves_a_trace(&self) -> bool {
        self.lock().as_ref().is_some_and(|draft| draft.leaves_a_trace())
    }

    /// Takes back what was written. A thread that handles signals can call it on a clone.
    pub fn discard(&self) {
        *self.lock() = None;
    }

    fn new(draft: Box<dyn Draft>) -> Self {
        Self(Arc::new(Mutex::new(Some(draft))))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Box<dyn Draft>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for &OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            let written = self.lock().as_mut().ok_or_else(closed)?.writer().write(bytes);
            match written {
                // Whoever opened the pipe has made it non-blocking, and it is full.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => thread::sleep(PAUSE),
                written => return written,
            }
        }
    }

    /// It has no buffer.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn closed() -> io::Error {
    io::Error::other("the file has been committed or discarded")
}

/// Gives `path` what `contents` writes, as an [`OutputFile`] does.
pub fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let written = OutputFile::open(path).and_then(|file| {
        contents(&mut &file)?;
        file.commit()
    });
    written.map_err(|error| {
        let failure = |error| {
            Error::new(None, format!("cannot write {}: {error}", path.display()))
                .of_kind(ErrorKind::File)
        };
        error.downcast::<Error>().unwrap_or_else(failure)
    })
}
