//! The file formats. Each is a reader and a writer, driven by the op tables.
//! Knows nothing of passes.

pub mod text;
