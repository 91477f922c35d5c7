//! How the passes of one release's `mlir-opt` differ from another's. Emulation asks, so that no
//! pass has to know releases.

use super::{Module, Release};

pub struct Habits {
    /// Whether a `transpose` of a constant in a resource folds.
    pub folds_resources: bool,
    /// Whether reductions of integer constants fold.
    pub folds_reductions: bool,
    /// Whether decomposing and folding take turns, which puts new constants in the reverse order of
    /// their uses.
    pub folds_while_decomposing: bool,
}

impl Module {
    pub fn habits(&self) -> Habits {
        Habits {
            folds_resources: self.release >= Release::Llvm21,
            folds_reductions: self.release > Release::Llvm17,
            folds_while_decomposing: self.release > Release::Llvm17,
        }
    }
}
