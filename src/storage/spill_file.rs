//! A nameless temporary file that only grows.
//!
//! Nothing in it is ever overwritten, and only the process that made it adds to it. So after a
//! fork, parent and child can both go on reading what they share.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Mutex;

use super::lock;

/// A file's room comes back only when all its buffers are gone, so a long one is not added to.
const FULL: u64 = 256 << 20;

pub struct SpillFile {
    file: File,
    /// Whoever moves the file's position holds this lock.
    len: Mutex<u64>,
    process: u32,
}

impl SpillFile {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, len: Mutex::new(0), process: std::process::id() })
    }

    pub fn takes_more(&self) -> bool {
        self.process == std::process::id() && *lock(&self.len) < FULL
    }

    /// Returns where the bytes start.
    pub fn append(&self, bytes: &[u8]) -> io::Result<u64> {
        let mut len = lock(&self.len);
        let start = *len;
        (&self.file).seek(SeekFrom::Start(start))?;
        (&self.file).write_all(bytes)?;
        *len += bytes.len() as u64;
        Ok(start)
    }

    /// It leaves the file's position alone, which a forked process shares.
    #[cfg(unix)]
    pub fn read(&self, start: u64, out: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, out, start)
    }

    #[cfg(not(unix))]
    pub fn read(&self, start: u64, out: &mut [u8]) -> io::Result<()> {
        let _position = lock(&self.len);
        (&self.file).seek(SeekFrom::Start(start))?;
        io::Read::read_exact(&mut &self.file, out)
    }

    #[cfg(test)]
    pub fn lose_contents(&self) {
        self.file.set_len(0).unwrap();
    }
}
