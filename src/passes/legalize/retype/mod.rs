//! Passes that give tensors another element type. Each says what changes, and `change` does it.

mod change;
mod narrow;
mod safe_floats;
mod safe_integers;
mod safety;
mod signless;
mod storage;

pub use narrow::{Options, narrow_floats, narrow_integers, narrow_to_halves};
pub use signless::drop_signs;
pub use storage::{drop_quantized_types, drop_storage_casts};
