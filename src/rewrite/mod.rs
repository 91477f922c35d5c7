//! Named rules, the patches that they ask for, the one gate that applies those, and the greedy
//! worklist driver. Knows nothing of any particular rule.

mod constants;
mod driver;
mod equivalent;
mod gate;
mod journal;
mod patch;
mod policy;
mod rule;
mod trial;

pub use driver::{MAX_ITERATIONS, Rewriter, Stop};
pub use equivalent::EquivalentOps;
pub use journal::{Journal, Record};
pub use patch::{Edit, Patch, Place, Planned};
pub use policy::{Policy, SMALL_RESULT, Splats};
pub use rule::{Grade, Pattern, Patterns, Rule};
pub use trial::Trial;
