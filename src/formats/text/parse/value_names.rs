//! What each `%name` stands for.
//!
//! Names are mostly numbered in order, so the ten that differ only in a last digit share one entry of
//! the hash table. With an entry each, a large function would miss the cache for every op.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::Key;
use crate::ir::ValueId;

/// This many values with consecutive ids, from the first on.
pub type Named = (ValueId, NonZeroU32);

/// The stem alone, and the stem with each digit.
const ENDINGS: usize = 11;

#[derive(Default)]
pub struct ValueNames {
    /// Where each stem's endings start in `slots`.
    stems: HashMap<Key, usize>,
    slots: Vec<Option<Named>>,
    /// The slots in use, oldest first.
    defined: Vec<usize>,
}

impl ValueNames {
    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> Option<Named> {
        let (stem, ending) = split(name);
        self.slots[self.stems.get(stem)? + ending]
    }

    /// Returns whether the name was free.
    #[inline(always)]
    pub fn insert(&mut self, name: &[u8], values: Named) -> bool {
        let (stem, ending) = split(name);
        let start = self.stems.get(stem).copied().unwrap_or_else(|| self.add_stem(stem));
        self.defined.push(start + ending);
        self.slots[start + ending].replace(values).is_none()
    }

    fn add_stem(&mut self, stem: &[u8]) -> usize {
        let start = self.slots.len();
        self.slots.extend([None; ENDINGS]);
        self.stems.insert(stem.into(), start);
        start
    }

    pub fn len(&self) -> usize {
        self.defined.len()
    }

    /// Forgets all but the first `len` names.
    pub fn truncate(&mut self, len: usize) {
        self.defined.drain(len..).for_each(|slot| self.slots[slot] = None);
    }
}

fn split(name: &[u8]) -> (&[u8], usize) {
    match name {
        [stem @ .., digit @ b'0'..=b'9'] => (stem, usize::from(digit - b'0') + 1),
        _ => (name, 0),
    }
}
