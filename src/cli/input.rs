//! Reading a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytes::Bytes;
use tosa_opt::Source;

use super::Failure;

/// Smaller files are read, which is quicker than mapping them.
const MAP_FROM: u64 = 1 << 16;

pub fn read(path: &Path) -> Result<Source, Failure> {
    let is_stdin = path == "-";
    let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
    let text = if is_stdin { read_all(io::stdin().lock()) } else { read_file(path) };
    text.map(|text| Source::new(&name, text)).map_err(|source| Failure::Read { path: name, source })
}

fn read_all(mut reader: impl Read) -> io::Result<Bytes> {
    let mut text = Vec::new();
    reader.read_to_end(&mut text).map(|_| text.into())
}

#[allow(unsafe_code)]
pub fn read_file(path: &Path) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() || metadata.len() < MAP_FROM {
        return read_all(file);
    }
    // SAFETY: the map is only read, and we never change the file: `-o` replaces it by renaming.
    // As with any compiler, another process must not rewrite the input while we run.
    unsafe { memmap2::Mmap::map(&file) }.map(Bytes::from_owner)
}
