//! A table in which each distinct item stands once.

use std::hash::Hash;

use foldhash::HashMap;

pub struct Numbering<T> {
    indices: HashMap<T, u64>,
    items: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { indices: HashMap::default(), items: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    /// Adds `item` if it is new.
    pub fn index(&mut self, item: T) -> u64 {
        *self.indices.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u64 - 1
        })
    }

    /// In the order of their indices.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}
