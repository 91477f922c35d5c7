//! The names that values keep through passes, if the user asks for that.

use std::sync::Arc;

use cranelift_entity::SecondaryMap;

use super::ValueId;

/// Each is as a use spells it: `%7`, `%sum` or `%pair#1`. While a pass is at work, two values may
/// have one name, and new ones none. The printer settles that.
#[derive(Clone, Default)]
pub struct KeptNames {
    of: SecondaryMap<ValueId, Option<Arc<str>>>,
    highest_number: Option<u32>,
}

impl KeptNames {
    pub fn get(&self, value: ValueId) -> Option<&str> {
        self.of[value].as_deref()
    }

    pub fn set(&mut self, value: ValueId, name: &str) {
        let stem = name.trim_start_matches('%').split('#').next();
        let number = stem.and_then(|stem| stem.parse().ok());
        self.highest_number = self.highest_number.max(number);
        self.of[value] = Some(name.into());
    }

    /// No value has ever had this number, or a higher one. So a new value that takes it cannot pass
    /// for one that is gone.
    pub fn first_free_number(&self) -> u64 {
        self.highest_number.map_or(0, |highest| u64::from(highest) + 1)
    }

    /// A replacement gets the name of what it replaces, unless it has one.
    pub(super) fn hand_on(&mut self, old: ValueId, new: ValueId) {
        if self.get(new).is_none() {
            self.of[new] = self.of[old].clone();
        }
    }
}
