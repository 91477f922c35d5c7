//! Where the result goes. A file is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::replacement::Replacement;
use super::{Failure, relay};

pub struct Output {
    name: String,
    sink: Sink,
    /// Whether another thread does the writing.
    pub has_thread: bool,
}

enum Sink {
    /// Standard output, a device or a pipe, which cannot be replaced.
    Stream(File),
    Replacement(Replacement),
}

impl Output {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, sink) = if path == "-" {
            ("to standard output".into(), standard_output().map(Sink::Stream))
        } else {
            (path.display().to_string(), open_path(path))
        };
        match sink {
            Ok(sink) => Ok(Self { name, sink, has_thread: false }),
            Err(source) => Err(Failure::Write { path: name, source }),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(&self.sink, Sink::Stream(stream) if stream.is_terminal())
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let has_thread = self.has_thread;
        let write_to =
            |file: &mut File| if has_thread { relay::write(file, write) } else { write(file) };
        let result = match &mut self.sink {
            Sink::Stream(stream) => write_to(stream).or_else(forgive_closed_pipe),
            Sink::Replacement(replacement) => write_to(replacement.file()),
        };
        result.map_err(|source| {
            // Without a thread, weights are written straight from the mapped input.
            #[cfg(unix)]
            if source.raw_os_error() == Some(libc::EFAULT) {
                return Failure::InputHasShrunk;
            }
            Failure::Write { path: self.name.clone(), source }
        })
    }

    pub fn commit(self) -> Result<(), Failure> {
        let result = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Replacement(replacement) => replacement.commit(),
        };
        result.map_err(|source| Failure::Write { path: self.name, source })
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
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(File::from(handle))
}

fn open_path(path: &Path) -> io::Result<Sink> {
    // Opening it first is what finds out that an existing file is not ours to write.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let (target, permissions) = match (existing, follow_links(path)?) {
        (Some((metadata, _)), Some(target)) if metadata.is_file() => {
            (target, Some(metadata.permissions()))
        }
        (Some((_, file)), _) => return Ok(Sink::Stream(file)),
        (None, target) => (target.unwrap_or_else(|| path.into()), None),
    };
    let mut replacement = Replacement::of(target)?;
    if let Some(permissions) = permissions {
        replacement.file().set_permissions(permissions)?;
    }
    Ok(Sink::Replacement(replacement))
}

/// What a symbolic link finally names, which need not exist. `None` for an open
/// descriptor, such as `/dev/stdout`: whoever holds that would not see a replacement.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    loop {
        // On macOS and the BSDs, `/dev/fd/N` is no link.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") && path.is_symlink() {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
}
