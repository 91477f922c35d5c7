//! Text in and out, driven by the op tables. Knows nothing of passes.

mod detect;
mod parse;
mod print;

use std::ops::Range;

use crate::diagnostic::{Position, Result, Source};
use crate::dialect::{Module, Release};

pub use print::{PrintOptions, print};

/// Reads each chunk of `source` as a module, which is not verified yet.
///
/// All chunks are of one release: the given one, or else the one that their markers point to.
/// Markers that conflict are the outer error.
pub fn parse(
    source: &Source,
    chunks: &[Range<Position>],
    release: Option<Release>,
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
    Ok(parsed.into_iter().zip(chunks).map(settle).collect())
}
