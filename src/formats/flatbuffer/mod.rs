//! TOSA's own file format, for 1.0 and the 1.1 draft.
//!
//! A file has regions of one block each, whose ops refer to tensors by name. A tensor's name is kept
//! in its op's location, and those of the model's inputs and outputs in attributes as well.
//! `docs/formats.md` says what is read and written.

mod read;
mod schema;
mod version;
mod write;

pub use read::read;
pub use schema::IDENTIFIER;
pub use write::write;
