//! Passes that give tensors another element type. Each says what changes, and `change` does it.

mod change;
mod narrow;
mod signless;
mod storage;

pub use narrow::{NARROW_F64, NARROW_I64, narrow_all};
pub use signless::{SIGNLESS, drop_signs};
pub use storage::{drop_quantized_types, drop_storage_casts};
