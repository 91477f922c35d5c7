//! The passes. Knows nothing of flags or files.
//!
//! The groups are ordered as they stand here, and none imports a later one. A pass is a plain
//! function with a struct of options. Only the registry knows passes and options as text.

mod context;

mod analyses;

mod rules;

mod fold;

mod simplify;

mod legalize;

mod convert;

mod lower;

mod inspect;

mod optimize;

mod targets;

mod registry;

pub use crate::dialect::profiles::need_for_draft;
pub use context::{Anchor, Context, Pass};
pub use convert::isolate::isolate_regions;
pub use fold::explain;
pub use inspect::costs::{multiply_adds, peak_activation_bytes};
pub use registry::{
    REGISTRY, conversion, for_consumer, nesting, parse_pass, parse_pipeline, print_pipeline, title,
};
pub use targets::{CONSUMERS, Consumer, Npu};
