//! MLIR bytecode, in its versions 0 to 6.
//!
//! A file is a header and some sections. Strings, attributes and types each stand once in a table,
//! and everything else refers to them by index. `docs/formats.md` says what is read and written.

mod codes;
mod layout;
mod read;
mod write;

pub use codes::{MAGIC, version::NEWEST as NEWEST_VERSION};
pub use read::read;
pub use write::write;
