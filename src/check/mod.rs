//! Whether two modules compute the same. Knows nothing of flags or files.

mod compare;
mod equivalence;
mod samples;

pub use equivalence::{Checker, ResultDifference};
