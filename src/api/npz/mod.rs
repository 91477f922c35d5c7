//! NumPy's `.npz` files, which are zip archives of `.npy` files.

mod names;

use std::io::{self, Cursor, Read, Write};

use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Error, ErrorKind, Tensor};

/// Each array of the `.npz` file that errors call `name`, with its own name.
pub fn read_npz(name: &str, contents: &[u8]) -> Result<Vec<(String, Tensor)>, Error> {
    let damaged = |error: &dyn std::error::Error| {
        Error::new(None, format!("{name} is not a .npz file: {error}")).of_kind(ErrorKind::Input)
    };
    let mut archive = ZipArchive::new(Cursor::new(contents)).map_err(|error| damaged(&error))?;
    let mut arrays = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        let key = String::from_utf8_lossy(entry.name_raw());
        let key = key.strip_suffix(".npy").unwrap_or(&key);
        arrays.push((key.to_owned(), Tensor::from_npy(&format!("{name}[{key}]"), bytes)?));
    }
    Ok(arrays)
}

/// Streams tensors into an `.npz` file.
pub struct NpzWriter<W: Write>(ZipWriter<StreamWriter<W>>);

impl<W: Write> NpzWriter<W> {
    /// The file is whole only after [`Self::finish`].
    pub fn new(out: W) -> Self {
        Self(ZipWriter::new_stream(out))
    }

    /// Each name must be new. What would be unsafe in a file's name is escaped: `../x` becomes
    /// `~2E~2E/x`.
    pub fn add(&mut self, name: &str, tensor: &Tensor) -> io::Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .large_file(true);
        self.0.start_file(format!("{}.npy", entry_name(name)), options)?;
        tensor.write_npy(&mut self.0)
    }

    /// Writes the archive's directory.
    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}

/// A name that stays inside the folder in which the archive is unpacked, and that is safe to print.
fn entry_name(name: &str) -> String {
    name.split('/').map(escaped_part).collect::<Vec<_>>().join("/")
}

/// One part of a path. Each unsafe byte becomes `~` and two hex digits.
fn escaped_part(part: &str) -> String {
    if part.is_empty() {
        return "~".into();
    }
    let is_only_dots = part.bytes().all(|byte| byte == b'.');
    let mut escaped = String::new();
    for (index, character) in part.char_indices() {
        let is_safe = match character {
            '~' | '\\' => false,
            '.' => !is_only_dots,
            // As in `C:`.
            ':' => index != 1,
            _ => character == ' ' || character.is_ascii_graphic() || character.is_alphanumeric(),
        };
        if is_safe {
            escaped.push(character);
        } else {
            escaped.extend(character.to_string().bytes().map(|byte| format!("~{byte:02X}")));
        }
    }
    escaped
}
