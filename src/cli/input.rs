//! Reading a file, or standard input.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use bytes::Bytes;
use tosa_opt::Source;

use super::Failure;

/// Smaller files are read, which is quicker than mapping them.
const MAP_FROM: u64 = 1 << 16;
/// A longer stream goes to a temporary file, so that it need not fit in memory.
const LONGEST_IN_MEMORY: u64 = 16 << 20;

/// `output` is the file that the run will replace.
pub fn read(path: &Path, output: &Path) -> Result<Source, Failure> {
    let is_stdin = path == "-";
    let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
    let source = if is_stdin {
        standard_input().and_then(|file| read_source(&name, file))
    } else if cfg!(windows) && are_one_file(path, output) {
        // Windows does not let a mapped file be replaced.
        fs::read(path).map(|bytes| Source::new(&name, bytes))
    } else {
        File::open(path).and_then(|file| read_source(&name, file))
    };
    source.map_err(|source| Failure::Read { path: name, source })
}

/// The contents of a file of arrays.
#[allow(unsafe_code)]
pub fn read_file(path: &Path) -> io::Result<Bytes> {
    let mut file = File::open(path)?;
    if is_worth_mapping(&mut file)? {
        // SAFETY: as for a model.
        return unsafe { memmap2::Mmap::map(&file) }.map(Bytes::from_owner);
    }
    let mut contents = Vec::new();
    file.read_to_end(&mut contents).map(|_| contents.into())
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(File::from(handle))
}

fn are_one_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Not if another program has already read the start of it, as of standard input it may have.
fn is_worth_mapping(file: &mut File) -> io::Result<bool> {
    let metadata = file.metadata()?;
    Ok(metadata.is_file() && metadata.len() >= MAP_FROM && file.stream_position()? == 0)
}

fn read_source(name: &str, mut file: File) -> io::Result<Source> {
    if is_worth_mapping(&mut file)? {
        return map(name, &file);
    }
    let mut start = Vec::new();
    (&file).take(LONGEST_IN_MEMORY).read_to_end(&mut start)?;
    if start.len() as u64 == LONGEST_IN_MEMORY {
        // Without a folder for it, there may still be enough memory.
        if let Ok(mut copy) = tempfile::tempfile() {
            copy.write_all(&start)
                .and_then(|()| io::copy(&mut file, &mut copy))
                .map_err(while_copying)?;
            return map(name, &copy);
        }
        file.read_to_end(&mut start)?;
    }
    Ok(Source::new(name, start))
}

fn while_copying(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!("{error}, while copying it to {} (set by TMPDIR)", folder.display()))
}

#[allow(unsafe_code)]
fn map(name: &str, file: &File) -> io::Result<Source> {
    // SAFETY: we never change the file: `-o` replaces it by renaming. As with any compiler, another
    // process must not rewrite the input while we run.
    unsafe { Source::map(name, file) }
}
