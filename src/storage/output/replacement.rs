//! A new file that takes the place of an old one, once it has reached the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::in_place::overwrite;
use super::{Draft, check_close, folder_of};

pub struct Replacement {
    new: AtomicWriteFile,
    old: File,
    target: PathBuf,
}

impl Replacement {
    /// `None` if the folder takes no new file, or if a new one could not have the old one's owner.
    pub fn start(target: PathBuf, old: &File) -> io::Result<Option<Self>> {
        let new = match AtomicWriteFile::options().read(true).open(&target) {
            Ok(new) => new,
            // An owner that a container cannot name is invalid input.
            Err(error) if is_refusal(&error) || error.kind() == ErrorKind::InvalidInput => {
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        if owner(&new)? != owner(old)? {
            return Ok(None);
        }
        Ok(Some(Self { new, old: old.try_clone()?, target }))
    }
}

impl Draft for Replacement {
    fn writer(&mut self) -> &mut dyn Write {
        &mut self.new
    }

    fn leaves_a_trace(&self) -> bool {
        has_name(&self.new)
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        check_close(&self.new)?;
        let mut contents = self.new.try_clone()?;
        let Err(error) = self.new.commit() else { return Ok(()) };
        // If this fails too, the first error is the one to report.
        let _ = remove_temporary_name(&contents, &self.target);
        // Only the rename finds out that the target is a mount point.
        if is_refusal(&error) { overwrite(&self.old, &mut contents) } else { Err(error) }
    }
}

/// Whether the system forbids the replacement, as opposed to failing at it.
fn is_refusal(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::ResourceBusy
            | ErrorKind::CrossesDevices
            | ErrorKind::InvalidFilename
            | ErrorKind::NotFound
            | ErrorKind::Unsupported
    )
}

/// A commit that fails leaves its file beside the target, under a hidden name that it does not tell.
fn remove_temporary_name(file: &File, target: &Path) -> io::Result<()> {
    let handle = Handle::from_file(file.try_clone()?)?;
    let prefix = format!(".{}.", target.file_name().unwrap_or_default().display());
    for entry in fs::read_dir(folder_of(target))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(&prefix)
            && entry.file_type()?.is_file()
            && Handle::from_path(entry.path()).is_ok_and(|other| other == handle)
        {
            return fs::remove_file(entry.path());
        }
    }
    Ok(())
}

#[cfg(unix)]
fn owner(file: &File) -> io::Result<(u32, u32)> {
    use std::os::unix::fs::MetadataExt;
    file.metadata().map(|metadata| (metadata.uid(), metadata.gid()))
}

#[cfg(unix)]
fn has_name(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.nlink() > 0)
}

#[cfg(not(unix))]
fn owner(_file: &File) -> io::Result<(u32, u32)> {
    Ok((0, 0))
}

#[cfg(not(unix))]
fn has_name(_file: &File) -> bool {
    true
}
