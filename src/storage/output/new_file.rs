//! A file that does not exist yet. No old contents are at stake, so it is not synced.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::{Draft, check_close, folder_of};

pub struct NewFile {
    file: File,
    /// On Linux it has none until it is complete, so not even SIGKILL leaves it behind.
    temporary_name: Option<TempPath>,
    target: PathBuf,
}

impl NewFile {
    pub fn create(target: PathBuf) -> io::Result<Self> {
        if let Some(file) = unnamed::create(folder_of(&target)) {
            return Ok(Self { file, temporary_name: None, target });
        }
        let (file, name) = make_beside(&target, |path| File::create_new(path))?.into_parts();
        Ok(Self { file, temporary_name: Some(name), target })
    }
}

impl Draft for NewFile {
    fn writer(&mut self) -> &mut dyn Write {
        &mut self.file
    }

    fn leaves_a_trace(&self) -> bool {
        self.temporary_name.is_some()
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        check_close(&self.file)?;
        let name = match self.temporary_name {
            Some(name) => name,
            None => {
                make_beside(&self.target, |path| unnamed::link(&self.file, path))?.into_temp_path()
            }
        };
        name.persist(&self.target).map_err(|failure| failure.error)
    }
}

fn make_beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".tosa-opt-").make_in(folder_of(target), make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use nix::fcntl::{AT_FDCWD, AtFlags, OFlag};

    /// `None` if the file system has no such files, or if there is no `/proc` to name one through.
    pub fn create(folder: &Path) -> Option<File> {
        let file = File::options().write(true).custom_flags(OFlag::O_TMPFILE.bits()).open(folder);
        file.ok().filter(|file| path_of(file).exists())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let follow = AtFlags::AT_SYMLINK_FOLLOW;
        Ok(nix::unistd::linkat(AT_FDCWD, &path_of(file), AT_FDCWD, path, follow)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

/// Only Linux has files without a name.
#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
