//! Whether two modules compute the same, and where they part if they do not. Knows nothing of flags
//! or files.

mod blame;
mod checker;
mod compare;
mod coverage;
mod divergence;
mod finding;
mod fingerprint;
mod functions;
mod matching;
mod outputs;
mod samples;
mod trace;

pub use blame::blame;
pub use checker::Checker;
pub use compare::ResultDifference;
pub use finding::Finding;
