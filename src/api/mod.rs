//! The library's public items. They return data, and know nothing of terminals.

mod error;
mod function;
mod model;
mod npy;
mod pipeline;
mod report;
mod source;
mod tensor;

pub use error::{Error, Message, Severity};
pub use function::{Function, Progress};
pub use model::{Model, ReadOptions, Split};
pub use pipeline::{Equivalence, Pass, PassLog, Pipeline, Rewrite};
pub use report::{Census, Leftover, Report};
pub use source::{Origin, Source};
pub use tensor::Tensor;
