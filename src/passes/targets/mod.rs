//! The programs that consume a model: what each accepts, and the steps that get a model there.

mod consumers;
mod floats;
pub mod legalize;
mod limits;
mod mend;
pub mod stages;
mod steps;

pub use consumers::{CONSUMERS, Consumer};
