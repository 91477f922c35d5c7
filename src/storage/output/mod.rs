//! A file that gets its contents whole or not at all.

mod in_place;
mod new_file;
mod replacement;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use in_place::{EmptyFile, Overwrite};
use new_file::NewFile;
use replacement::Replacement;

/// Contents on their way to a file. Dropping them leaves the file as it was.
pub trait Draft: Send {
    fn writer(&mut self) -> &mut dyn Write;

    /// Whether something could stay behind if the process ended without dropping it.
    fn leaves_a_trace(&self) -> bool;

    fn is_terminal(&self) -> bool {
        false
    }

    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// Chooses how to write `path`, by what is there now.
pub fn open(path: &Path) -> io::Result<Box<dyn Draft>> {
    // Opening it first is what finds out that an existing file is not ours to write.
    let existing = match File::options().write(true).open(path) {
        Ok(file) => file,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let target = follow_links(path)?.ok_or(error)?;
            return Ok(Box::new(NewFile::create(target)?));
        }
        Err(error) => return Err(error),
    };
    let metadata = existing.metadata()?;
    if !metadata.is_file() {
        return Ok(Box::new(Stream(existing)));
    }
    let Some(target) = follow_links(path)? else {
        return Ok(Box::new(Stream(File::options().append(true).open(path)?)));
    };
    if metadata.len() == 0 {
        return Ok(Box::new(EmptyFile::new(existing)));
    }
    Ok(match Replacement::start(target, &existing)? {
        Some(replacement) => Box::new(replacement),
        None => Box::new(Overwrite::new(existing)),
    })
}

/// What a symbolic link finally names, which need not exist. `None` for an open
/// descriptor, such as `/dev/stdout`: whoever holds that would not see a replacement.
pub fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    loop {
        // On macOS and the BSDs, `/dev/fd/N` is no link.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") && path.is_symlink() {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        // It fails on links that form a circle.
        if let Err(error) = fs::metadata(&path)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error);
        }
        path = path.with_file_name("").join(fs::read_link(&path)?);
    }
}

/// A device, a pipe or an open descriptor. What is written to it cannot be taken back.
pub struct Stream(pub File);

impl Draft for Stream {
    fn writer(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    fn leaves_a_trace(&self) -> bool {
        false
    }

    fn is_terminal(&self) -> bool {
        self.0.is_terminal()
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        check_close(&self.0)
    }
}

/// A network file system may report a full disk only at a close, whose error `File` ignores.
/// Closing a second handle asks the same question, and leaves `file` open.
fn check_close(file: &File) -> io::Result<()> {
    let second = file.try_clone()?;
    #[cfg(unix)]
    nix::unistd::close(second)?;
    #[cfg(not(unix))]
    drop(second);
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
