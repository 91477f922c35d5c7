//! A table in which each distinct item stands once.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

/// It frees its items in the order in which they were made. A plain hash table would free them in
/// random order, and miss the cache for each.
pub struct Numbering<T>(IndexSet<T, RandomState>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Eq + Hash> Numbering<T> {
    /// Adds `item` if it is new.
    pub fn index(&mut self, item: T) -> u64 {
        self.0.insert_full(item).0 as u64
    }

    pub fn find(&self, item: &T) -> Option<u64> {
        self.0.get_index_of(item).map(|index| index as u64)
    }

    /// In the order of their indices.
    pub fn items(&self) -> indexmap::set::Iter<'_, T> {
        self.0.iter()
    }
}
