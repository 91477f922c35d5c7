//! What the parts of the writer share.

use indexmap::IndexMap;

use foldhash::HashSet;

use super::file::{File, Offset};
use crate::dialect::Module;
use crate::ir::Resolver;

pub struct Writer<'m> {
    pub module: &'m Module,
    pub locations: Resolver<'m>,
    pub file: File,
    /// By their symbols.
    pub variables: IndexMap<&'m [u8], Variable>,
    /// The tables of the regions so far of branches and loops.
    pub regions: Vec<Offset>,
    /// The names that the regions of functions have taken.
    pub region_names: HashSet<Vec<u8>>,
    /// Whether anything so far exists only in the 1.1 draft.
    pub needs_draft: bool,
    /// What an older reader of the draft would get wrong without a word.
    pub features: u64,
}

/// Its tensor is built once, and listed by each block that needs it.
pub struct Variable {
    pub tensor_name: String,
    pub name: Offset,
    pub tensor: Offset,
}
