//! Where the result goes: standard output, or a file that is written whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tosa_opt::OutputFile;

use super::{Failure, relay};

pub struct Output {
    name: String,
    file: OutputFile,
    /// Whether another thread does the writing.
    pub has_thread: bool,
}

impl Output {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, file) = if path == "-" {
            ("to standard output".into(), standard_output().map(OutputFile::from_stream))
        } else {
            (path.display().to_string(), OutputFile::open(path))
        };
        let file = file.map_err(|source| Failure::Write { path: name.clone(), source })?;
        #[cfg(unix)]
        if file.leaves_a_trace() {
            super::signals::discard_if_interrupted(&file);
        }
        Ok(Self { name, file, has_thread: false })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let result =
            if self.has_thread { relay::write(&self.file, write) } else { write(&mut &self.file) };
        result.or_else(forgive_closed_pipe).map_err(|source| {
            // Without a thread, weights are written straight from the mapped input.
            #[cfg(unix)]
            if source.raw_os_error() == Some(libc::EFAULT) {
                return Failure::InputHasShrunk;
            }
            Failure::of_writing(&self.name, source)
        })
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.file.clone().commit().map_err(|source| Failure::of_writing(&self.name, source))
    }
}

impl Drop for Output {
    /// The handler of signals may hold a clone, which would keep the draft alive.
    fn drop(&mut self) {
        self.file.discard();
    }
}

/// Writes a file as `-o` does.
pub fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), tosa_opt::Error> {
    let written = Output::open(path).and_then(|mut output| {
        output.write(contents)?;
        output.commit()
    });
    written.map_err(|failure| tosa_opt::Error::new(None, failure.to_string()))
}

/// A reader such as `head` may leave early. The run goes on, since its exit status still counts.
pub fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

/// Not `io::stdout()` itself, which would search every weight for a line to flush.
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(File::from(handle))
}
