//! The file formats. Each is a reader and a writer, driven by the op tables.
//! Knows nothing of passes.
//!
//! The files beside this one hold what several formats share.

pub mod bytecode;
mod checked_types;
mod early_affine;
mod early_ops;
pub mod flatbuffer;
mod output_size;
mod pieces;
mod reading;
mod recognize;
pub mod text;

pub use pieces::Pieces;
pub use reading::Reading;
pub use recognize::{Format, recognize, source};
