//! Passes that give tensors another element type. Each says what changes, and `change` does it.

mod change;
mod narrow;
mod signless;

pub use narrow::{NARROW_F64, NARROW_I64};
pub use signless::SIGNLESS;
