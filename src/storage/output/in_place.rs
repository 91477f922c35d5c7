//! Writing into a file that exists, so that it stays the same file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::{Draft, check_close};

/// Longer contents wait in a temporary file.
const LONGEST_IN_MEMORY: usize = 16 << 20;

/// Whoever has made an empty file may hold it open, and would not see a replacement.
pub struct EmptyFile {
    file: File,
    is_committed: bool,
}

impl EmptyFile {
    pub fn new(file: File) -> Self {
        Self { file, is_committed: false }
    }
}

impl Draft for EmptyFile {
    fn writer(&mut self) -> &mut dyn Write {
        &mut self.file
    }

    fn leaves_a_trace(&self) -> bool {
        true
    }

    fn commit(mut self: Box<Self>) -> io::Result<()> {
        check_close(&self.file)?;
        self.is_committed = true;
        Ok(())
    }
}

impl Drop for EmptyFile {
    fn drop(&mut self) {
        if !self.is_committed {
            // The run has failed already, and has its own error to show.
            let _ = self.file.set_len(0);
        }
    }
}

/// A file that cannot be replaced. It is not touched until the new contents are complete, since it
/// may be the input that they are made from.
pub struct Overwrite {
    file: File,
    contents: SpooledTempFile,
}

impl Overwrite {
    pub fn new(file: File) -> Self {
        Self { file, contents: SpooledTempFile::new(LONGEST_IN_MEMORY) }
    }
}

impl Draft for Overwrite {
    fn writer(&mut self) -> &mut dyn Write {
        &mut self.contents
    }

    /// It would if the process ended in the middle of the commit.
    fn leaves_a_trace(&self) -> bool {
        true
    }

    fn commit(mut self: Box<Self>) -> io::Result<()> {
        overwrite(&self.file, &mut self.contents)
    }
}

/// What lies beyond the old end is written first, so a full disk leaves the old contents whole.
pub fn overwrite(file: &File, contents: &mut (impl Read + Seek)) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let new_length = contents.seek(SeekFrom::End(0))?;
    let overlap = old_length.min(new_length);
    if let Err(error) = copy(contents, file, overlap..new_length) {
        return file.set_len(old_length).and(Err(error));
    }
    copy(contents, file, 0..overlap)?;
    file.set_len(new_length)?;
    file.sync_all()?;
    check_close(file)
}

/// Copies a range to the same place in `file`, and waits until the disk has taken it.
fn copy(
    contents: &mut (impl Read + Seek),
    mut file: &File,
    range: std::ops::Range<u64>,
) -> io::Result<()> {
    contents.seek(SeekFrom::Start(range.start))?;
    file.seek(SeekFrom::Start(range.start))?;
    io::copy(&mut contents.take(range.end - range.start), &mut file)?;
    file.sync_data()
}
