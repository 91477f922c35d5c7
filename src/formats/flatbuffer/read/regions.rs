//! Finds the blocks of a file: the entry, and the others by name.

use foldhash::{HashMap, HashSet};

use super::tables::{Table, Tables};
use super::tensors::quoted;
use crate::diagnostic::Result;
use crate::formats::flatbuffer::schema::{self, block, graph, region};

#[derive(Clone, Copy)]
pub struct NamedBlock<'s> {
    pub table: Table,
    pub name: &'s [u8],
    pub region: &'s [u8],
}

/// Every block, in the order of the file.
pub fn all_blocks<'s>(tables: &mut Tables<'s>, root: Table) -> Result<Vec<NamedBlock<'s>>> {
    let mut all = Vec::new();
    let mut regions = HashSet::default();
    for table in tables.tables(root, graph::REGIONS)? {
        let region = tables.bytes(table, region::NAME)?;
        if !regions.insert(region) {
            return Err(table.error(format!("two regions are called {}", quoted(region))));
        }
        let mut names = HashSet::default();
        for table in tables.tables(table, region::BLOCKS)? {
            let name = tables.bytes(table, block::NAME)?;
            if !names.insert(name) {
                let message = format!("two blocks of a region are called {}", quoted(name));
                return Err(table.error(message));
            }
            all.push(NamedBlock { table, name, region });
        }
    }
    Ok(all)
}

/// The block `main` of the region `main`, or else the nearest thing to it.
pub fn entry<'s>(all: &[NamedBlock<'s>]) -> Option<NamedBlock<'s>> {
    let main = schema::ENTRY.as_bytes();
    all.iter().copied().min_by_key(|block| (block.region != main, block.name != main))
}

/// A branch or a loop names a region, and means its first block. In drafts of 1.0 it names a block.
pub fn by_name<'s>(all: &[NamedBlock<'s>]) -> HashMap<&'s [u8], Table> {
    let mut by_name = HashMap::default();
    for block in all {
        by_name.entry(block.region).or_insert(block.table);
    }
    for block in all {
        by_name.entry(block.name).or_insert(block.table);
    }
    by_name
}
