//! What a check has to say, about places in either of two modules.

use crate::diagnostic::Diagnostic;

/// One of the two modules. The first is the one that is trusted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// An error, with notes that may be about the other module.
pub struct Finding {
    pub side: Side,
    pub error: Diagnostic,
    pub notes: Vec<(Side, Diagnostic)>,
}

impl Finding {
    pub fn new(side: Side, error: Diagnostic) -> Self {
        Self { side, error, notes: Vec::new() }
    }
}
