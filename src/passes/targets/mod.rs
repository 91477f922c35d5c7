//! The programs that consume a model: what each accepts, and the steps that get a model there.

mod consumers;
pub mod legalize;
mod limits;
pub mod mend;
mod steps;

pub use consumers::{CONSUMERS, Consumer};
