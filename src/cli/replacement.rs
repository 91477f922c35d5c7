//! A new file that takes the place of another, whole or not at all.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Dropping it leaves no trace.
pub struct Replacement {
    draft: Draft,
    target: PathBuf,
}

enum Draft {
    /// It has no name until it is complete, so not even SIGKILL leaves it behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Named(NamedTempFile),
}

impl Replacement {
    pub fn of(target: PathBuf) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = linux::create_unnamed(folder_of(&target)) {
            return Ok(Self { draft: Draft::Unnamed(file), target });
        }
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let file = make_beside(&target, create)?;
        #[cfg(unix)]
        super::signals::remove_if_interrupted(file.path());
        Ok(Self { draft: Draft::Named(file), target })
    }

    pub fn file(&mut self) -> &mut File {
        match &mut self.draft {
            #[cfg(target_os = "linux")]
            Draft::Unnamed(file) => file,
            Draft::Named(file) => file.as_file_mut(),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self.draft {
            #[cfg(target_os = "linux")]
            Draft::Unnamed(file) => match linux::link(&file, &self.target) {
                // A link cannot replace a file, so for a moment it needs a name of its own.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => rename(
                    make_beside(&self.target, |path| linux::link(&file, path))?,
                    &self.target,
                ),
                linked => linked,
            },
            Draft::Named(file) => rename(file, &self.target),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

fn make_beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".tosa-opt-").make_in(folder_of(target), make)
}

fn rename<F>(file: NamedTempFile<F>, target: &Path) -> io::Result<()> {
    // ext4 answers a rename over a file by writing the new one to disk at once, which takes longer
    // than all the rest of a run. Swapping the names is as atomic, and dropping `file` then removes
    // the old contents.
    #[cfg(target_os = "linux")]
    if linux::swap(file.path(), target).is_ok() {
        return Ok(());
    }
    file.persist(target).map(drop).map_err(|failure| failure.error)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, RenameFlags, linkat, open, renameat_with};

    /// `None` if the file system has no such files, or if there is no `/proc` to name one through.
    pub fn create_unnamed(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Some(file).filter(|file| path_of(file).exists())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, path_of(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    pub fn swap(a: &Path, b: &Path) -> io::Result<()> {
        Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
