//! Where the result goes. A file is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Failure;

pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Standard output, a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write>),
    /// Written beside the file that it will replace. Dropping it removes it.
    Replacement(NamedTempFile, PathBuf),
}

impl Output {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, sink) = if path == "-" {
            ("to standard output".into(), standard_output().map(Sink::Stream))
        } else {
            (path.display().to_string(), open_path(path))
        };
        match sink {
            Ok(sink) => Ok(Self { name, sink }),
            Err(source) => Err(Failure::Write { path: name, source }),
        }
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let result = match &mut self.sink {
            Sink::Stream(stream) => write(stream).or_else(forgive_closed_pipe),
            Sink::Replacement(file, _) => write(file.as_file_mut()),
        };
        result.map_err(|source| Failure::Write { path: self.name.clone(), source })
    }

    pub fn commit(self) -> Result<(), Failure> {
        let result = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Replacement(file, path) => replace(file, &path),
        };
        result.map_err(|source| Failure::Write { path: self.name, source })
    }
}

/// A reader such as `head` may leave early. The run goes on, since its exit status still counts.
pub fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

fn replace(file: NamedTempFile, path: &Path) -> io::Result<()> {
    // ext4 answers a rename over a file by writing the new one to disk at once, which takes longer
    // than all the rest of a run. Swapping the names is as atomic, and dropping `file` then removes
    // the old contents.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, file.path(), CWD, path, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Not `io::stdout()` itself, which would search every weight for a line to flush.
fn standard_output() -> io::Result<Box<dyn Write>> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(Box::new(File::from(handle)))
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
        (Some((_, file)), _) => return Ok(Sink::Stream(Box::new(file))),
        (None, target) => (target.unwrap_or_else(|| path.into()), None),
    };
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let file = tempfile::Builder::new()
        .prefix(".tosa-opt-")
        .make_in(target.parent().unwrap_or(Path::new(".")), create)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    Ok(Sink::Replacement(file, target))
}

/// What a symbolic link finally names, which need not exist. `None` for a link to an open
/// descriptor, such as `/dev/stdout`: whoever holds that would not see a replacement.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    while path.is_symlink() {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
    Ok(Some(path))
}
