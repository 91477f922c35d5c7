//! Whether two modules compute the same, and where they part if they do not. Knows nothing of flags
//! or files.

mod argument;
mod blame;
mod checker;
mod closeness;
mod comparison;
mod cost;
mod coverage;
mod difference;
mod divergence;
mod evidence;
mod finding;
mod fingerprint;
mod functions;
mod landmarks;
mod leeway;
mod matching;
mod outputs;
mod plan;
mod reach;
mod samples;
mod saved;
mod signature;
mod sizes;
mod special_values;
mod tables;
mod thresholds;
mod trace;
mod trial;

pub use blame::blame;
pub use checker::Checker;
pub use closeness::Closeness;
pub use difference::ResultDifference;
pub use finding::Finding;
pub use saved::compare_with_saved;
pub use signature::TypeChanges;
