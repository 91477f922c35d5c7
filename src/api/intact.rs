//! Nothing leaves the library that may rest on a failed read of a temporary file.

use std::io::{self, Write};

use super::{Error, ErrorKind};
use crate::tensor::Workspace;

/// Its error comes before any other of the same work, which may only be a consequence.
pub fn check(workspace: &Workspace) -> Result<(), Error> {
    workspace.check().map_err(|why| Error::new(None, why.to_string()).of_kind(ErrorKind::File))
}

/// A writer that fails before it would pass on a wrong byte.
pub struct Checked<'w, W> {
    pub workspace: &'w Workspace,
    pub out: W,
}

impl<W: Write> Write for Checked<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check(self.workspace).map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
