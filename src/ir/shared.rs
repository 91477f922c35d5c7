//! An immutable value that many owners share, and that is freed with the last of them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use foldhash::fast::FixedState;

/// It keeps its hash, so that hashing it, or telling it from another, need not walk a large tree.
#[derive(Debug)]
pub struct Shared<T>(Arc<Hashed<T>>);

#[derive(Debug)]
struct Hashed<T> {
    hash: u64,
    value: T,
}

impl<T: Hash> Shared<T> {
    pub fn new(value: T) -> Self {
        let hash = FixedState::default().hash_one(&value);
        Self(Arc::new(Hashed { hash, value }))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.hash == other.0.hash && are_equal::<T>(self, other)
    }
}

/// Out of line, so that the usual case is small enough to be inlined everywhere.
#[inline(never)]
fn are_equal<T: PartialEq>(a: &T, b: &T) -> bool {
    a == b
}

impl<T: Eq> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}
