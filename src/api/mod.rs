//! The library's public items. They return data, and know nothing of terminals.

mod cancellation;
mod comparison;
mod coverage;
mod encoded;
mod error;
mod estimate;
mod file;
mod function;
mod inspection;
mod intact;
mod model;
mod npy;
mod npz;
mod part;
mod pipeline;
mod report;
mod source;
mod target;
mod tensor;

pub use cancellation::Cancellation;
pub use comparison::{CompareOptions, Equivalence};
pub use encoded::{EncodeOptions, Encoded};
pub use error::{Error, ErrorKind, Message, Severity};
pub use estimate::{NpuEstimate, OpCost};
pub use file::{OutputFile, write_file};
pub use function::{Function, Port, Progress};
pub use inspection::{Inspection, OnValue};
pub use model::{Model, ReadOptions, Split};
pub use npz::{NpzWriter, read_npz};
pub use part::Part;
pub use pipeline::{Pass, PassLog, Pipeline, Rewrite};
pub use report::{Census, Leftover, Report, Weight};
pub use source::{Origin, Source};
pub use target::Target;
pub use tensor::Tensor;
