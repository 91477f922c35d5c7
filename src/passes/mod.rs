//! The passes, grouped by purpose, and the registry that names them. Knows nothing of flags or files.

mod common;
mod context;
mod convert;
mod def;
mod fold;
mod inspect;
mod legalize;
mod lower;
mod optimize;
mod options;
mod pipeline;
mod registry;
mod simplify;

pub use context::Context;
pub use convert::isolate::isolate_regions;
pub use def::{Pass, PassDef, PassResult};
pub use fold::explain;
pub use inspect::costs::{multiply_adds, peak_activation_bytes};
pub use inspect::validate::need_for_draft;
pub use options::{OptionDef, OptionKind, Options};
pub use pipeline::{conversion, parse_pass, parse_pipeline};
pub use registry::REGISTRY;
