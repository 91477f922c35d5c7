//! Tells a file's format from its first bytes.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::{bytecode, flatbuffer};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::storage::Span;

/// A format in which models are exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// MLIR as text.
    Text,
    /// MLIR bytecode, as in a `.mlirbc` file.
    Bytecode,
    /// TOSA's own flatbuffer, as in a `.tosa` file.
    Tosa,
}

impl Format {
    /// The one that a file's name stands for: `.mlir`, `.mlirbc` or `.tosa`, in any case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "mlir" => Some(Self::Text),
            "mlirbc" => Some(Self::Bytecode),
            "tosa" => Some(Self::Tosa),
            _ => None,
        }
    }
}

/// A kind of file that is often taken for a model of ours.
struct Other {
    matches: fn(&[u8]) -> bool,
    what: &'static str,
    advice: &'static str,
}

const OTHERS: &[Other] = &[
    Other {
        // Text in UTF-16 is decoded before it gets here.
        matches: |bytes| bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF"),
        what: "a binary file that was turned into UTF-16",
        advice: "PowerShell's `>` does that, and damages it: have the tool write to the file itself",
    },
    Other {
        matches: |bytes| bytes.starts_with(b"\x1F\x8B"),
        what: "a gzip file",
        advice: "unpack it with `gunzip`, or pipe it through `zcat`",
    },
    Other {
        matches: |bytes| bytes.starts_with(b"\x28\xB5\x2F\xFD"),
        what: "a zstd file",
        advice: "unpack it with `unzstd`, or pipe it through `zstdcat`",
    },
    Other {
        matches: |bytes| bytes.starts_with(b"\xFD7zXZ\0"),
        what: "an xz file",
        advice: "unpack it with `unxz`, or pipe it through `xzcat`",
    },
    Other {
        matches: |bytes| bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06"),
        what: "a zip archive",
        advice: "unpack it, or export it with torch-mlir if it is a saved PyTorch model",
    },
    Other {
        matches: |bytes| bytes.starts_with(b"version https://git-lfs."),
        what: "a Git LFS pointer",
        advice: "fetch the file that it stands for with `git lfs pull`",
    },
    Other {
        matches: |bytes| is_flatbuffer(bytes, b"TFL3"),
        what: "a TFLite model",
        advice: "convert it with `tosa-converter-for-tflite`",
    },
    Other {
        matches: |bytes| is_flatbuffer(bytes, b"ET"),
        what: "an ExecuTorch program",
        advice: "have ExecuTorch's Arm back end write its `.tosa` files",
    },
    Other {
        // A protocol buffer that starts with a small version number and then another field.
        matches: |bytes| matches!(bytes, [0x08, 1..=31, tag, ..] if matches!(tag & 7, 0 | 2)),
        what: "an ONNX model",
        advice: "convert it to TOSA with torch-mlir or onnx-mlir",
    },
];

/// A flatbuffer starts with a small offset, and so with a zero byte that no text has.
fn is_flatbuffer(bytes: &[u8], identifier: &[u8]) -> bool {
    matches!(bytes, [_, _, _, 0, rest @ ..] if rest.starts_with(identifier))
}

/// Fails for a file that is known to be something else.
pub fn recognize(bytes: &[u8]) -> Result<Format> {
    if bytes.starts_with(bytecode::MAGIC) {
        return Ok(Format::Bytecode);
    }
    if is_flatbuffer(bytes, flatbuffer::IDENTIFIER.as_bytes()) {
        return Ok(Format::Tosa);
    }
    match OTHERS.iter().find(|other| (other.matches)(bytes)) {
        Some(Other { what, advice, .. }) => {
            let message = format!("this is {what}, not MLIR or a .tosa file");
            Err(Diagnostic::new(0, message).note(None, *advice))
        }
        None => Ok(Format::Text),
    }
}

/// Of the two formats' marks, only the letters come through a change of encoding.
fn is_redirected_binary(text: &str) -> bool {
    let start: String = text.chars().take(8).collect();
    let is_bytecode = start.starts_with("ML") && start.chars().nth(3) == Some('R');
    is_bytecode || start.contains('\0') && start.ends_with(flatbuffer::IDENTIFIER)
}

/// The file as the readers take it: text in UTF-8 without a byte order mark, or else as it is.
pub fn source(name: &str, bytes: Span) -> Source {
    match Encoding::for_bom(&bytes) {
        // It stays as it is, since MLIR's strings may hold any bytes.
        Some((encoding, mark)) if encoding == UTF_8 => Source::new(name, bytes.slice(mark..)),
        Some((encoding, _)) => {
            let text = encoding.decode(&bytes).0.into_owned();
            if is_redirected_binary(&text) {
                Source::binary(name, bytes)
            } else {
                Source::new(name, text)
            }
        }
        None if matches!(recognize(&bytes), Ok(Format::Text)) => Source::new(name, bytes),
        None => Source::binary(name, bytes),
    }
}
