//! Tells attributes apart, and seldom reads a weight to do so.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FixedState, RandomState};
use indexmap::IndexMap;

use crate::ir::Attr;

/// It keeps its hash, so that a growing table does not go back to the input file.
#[derive(PartialEq, Eq)]
pub struct AttrKey {
    hash: u64,
    attr: Attr,
}

impl Hash for AttrKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

#[derive(Default)]
pub struct AttrKeys {
    /// Ordered, so that it is quick to free, as a [`super::numbering::Numbering`] is.
    first_by_hash: IndexMap<u64, Attr, RandomState>,
}

impl AttrKeys {
    /// An attribute's own hash covers only the start of its data. All of it is hashed only if
    /// another attribute starts the same, so that those are not compared in pairs.
    pub fn key(&mut self, attr: &Attr) -> AttrKey {
        let mut hasher = FixedState::default().build_hasher();
        attr.hash(&mut hasher);
        let may_hold_data = matches!(
            attr,
            Attr::Elements(_) | Attr::Array(_) | Attr::List(_) | Attr::Dictionary(_)
        );
        if may_hold_data
            && self.first_by_hash.entry(hasher.finish()).or_insert_with(|| attr.clone()) != attr
        {
            attr.walk(&mut |part| {
                part.to_tensor().into_iter().for_each(|data| data.hash_all(&mut hasher))
            });
        }
        AttrKey { hash: hasher.finish(), attr: attr.clone() }
    }
}
