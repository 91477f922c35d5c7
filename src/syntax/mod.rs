//! Text in and out, driven by the op tables. Knows nothing of passes.

mod detect;
mod parse;
mod print;

use std::ops::Range;

use crate::diagnostic::{Position, Result, Source};
use crate::dialect::{Module, Release, verify};

pub use print::{PrintOptions, print};

#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Detected if it is not given.
    pub release: Option<Release>,
    /// The release that the module will be converted to.
    pub target: Option<Release>,
}

/// Reads each chunk of `source` as a module, and verifies it.
///
/// All chunks are of one release: the given one, or else the one that their markers point to.
/// Markers that conflict are the outer error.
pub fn parse(
    source: &Source,
    chunks: &[Range<Position>],
    Reading { release, .. }: Reading,
) -> Result<Vec<Result<Module>>> {
    let read = |chunk: &Range<Position>, release| parse::chunk(source, chunk.clone(), release);
    let parsed: Vec<_> = chunks.iter().map(|chunk| read(chunk, release)).collect();
    let release = match release {
        Some(release) => release,
        None => detect::detect(source, parsed.iter().flatten())?,
    };
    let settle = |(parsed, chunk): (Result<parse::Parsed>, _)| match parsed? {
        parsed if parsed.guessed_at_bools && release == Release::Llvm24 => {
            read(chunk, Some(release))?.settle(release)
        }
        parsed => parsed.settle(release),
    };
    let verified =
        |module: Result<Module>| module.and_then(|module| verify(&module).map(|()| module));
    Ok(parsed.into_iter().zip(chunks).map(settle).map(verified).collect())
}
