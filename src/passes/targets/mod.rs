//! The programs that consume a model: what each accepts, and the steps that get a model there.

mod consumers;
mod floats;
mod forms;
pub mod legalize;
mod limits;
mod mend;
mod npu;
pub mod stages;
mod steps;

pub use consumers::{CONSUMERS, Consumer};
pub use npu::Npu;
