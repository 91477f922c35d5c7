//! Reading a file, or standard input, and noticing if it changes.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::Path;

use bytes::Bytes;
use tosa_opt::Source;

use super::Failure;

/// Smaller files are read, which is quicker than mapping them.
const MAP_FROM: u64 = 1 << 16;

/// A model's file. Its weights are read as late as the output is written.
pub struct Input {
    pub source: Source,
    name: String,
    file: File,
    when_opened: Metadata,
}

impl Input {
    /// `output` is the file that the run will replace.
    pub fn read(path: &Path, output: &Path) -> Result<Self, Failure> {
        let is_stdin = path == "-";
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        // Windows does not let a mapped file be replaced.
        let may_map = !(cfg!(windows) && same_file::is_same_file(path, output).unwrap_or(false));
        let file = if is_stdin { standard_input() } else { File::open(path) };
        let input = file.and_then(|mut file| {
            let when_opened = file.metadata()?;
            let source = read_source(&name, &mut file, may_map)?;
            Ok(Self { source, name: name.clone(), file, when_opened })
        });
        input.map_err(|source| Failure::Read { path: name, source })
    }

    /// Fails if the file was written since it was opened: the run may have mixed two models.
    pub fn check_unchanged(&self) -> Result<(), Failure> {
        check_unchanged(&self.file, &self.when_opened)
            .map_err(|source| Failure::Read { path: self.name.clone(), source })
    }
}

/// The contents of a file of arrays. They are copied, so the file may be an output as well.
pub fn read_file(path: &Path) -> io::Result<Bytes> {
    let mut file = File::open(path)?;
    let when_opened = file.metadata()?;
    let mut contents = Vec::new();
    file.read_to_end(&mut contents)?;
    check_unchanged(&file, &when_opened)?;
    Ok(contents.into())
}

fn check_unchanged(file: &File, before: &Metadata) -> io::Result<()> {
    // A pipe changes all the time, and an empty file may be the output too.
    if !before.is_file() || before.len() == 0 {
        return Ok(());
    }
    let now = file.metadata()?;
    if now.len() != before.len()
        || now.modified().ok() != before.modified().ok()
        || was_written_and_backdated(before, &now)
    {
        return Err(io::Error::other("it has changed during the run"));
    }
    Ok(())
}

/// `cp -p` sets the time of modification back, but nothing can do so with the time of change.
/// That one also moves with a file's links, mode and owner, which do no harm.
#[cfg(unix)]
fn was_written_and_backdated(before: &Metadata, now: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let changed_at = |it: &Metadata| (it.ctime(), it.ctime_nsec());
    let harmless = |it: &Metadata| (it.nlink(), it.mode(), it.uid(), it.gid());
    changed_at(before) != changed_at(now) && harmless(before) == harmless(now)
}

#[cfg(not(unix))]
fn was_written_and_backdated(_before: &Metadata, _now: &Metadata) -> bool {
    false
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(File::from(handle))
}

/// Not if another program has already read the start of it, as of standard input it may have.
fn is_worth_mapping(file: &mut File) -> io::Result<bool> {
    let metadata = file.metadata()?;
    Ok(metadata.is_file() && metadata.len() >= MAP_FROM && file.stream_position()? == 0)
}

fn read_source(name: &str, file: &mut File, may_map: bool) -> io::Result<Source> {
    if may_map && is_worth_mapping(file)? {
        return map(name, file);
    }
    Source::copy(name, file)
}

#[allow(unsafe_code)]
fn map(name: &str, file: &File) -> io::Result<Source> {
    // SAFETY: the model is not read any more when `-o` is committed. No program can keep another
    // process from writing a mapped file, so `check_unchanged` fails a run in which one did.
    unsafe { Source::map(name, file) }
}
