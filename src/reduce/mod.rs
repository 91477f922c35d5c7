//! Shrinks a module for as long as a test keeps failing on it. Knows nothing of what the test is.

mod constants;
mod cut;
mod decorations;
mod interface;
mod resize;
mod search;
mod sizes;

use crate::dialect::Module;
use search::Search;
pub use search::Test;

/// Returns the smallest module that it has found. `fails` is given only valid ones, and each that it
/// fails on is the best so far.
///
/// It ends, since a step is kept only if it leaves fewer ops, constants, elements or attributes.
pub fn reduce<E>(module: Module, fails: Test<E>) -> Result<Module, E> {
    let mut search = Search::new(module, fails);
    // Weights are most of each candidate, so with them gone every later test is quick.
    search.all_at_once(constants::weights, constants::make_splats)?;
    loop {
        let before = search.successes();
        search.in_chunks(cut::symbols, cut::erase_symbols)?;
        search.in_chunks(cut::computations, cut::cut_away)?;
        search.in_chunks(cut::links, cut::bypass)?;
        search.in_chunks(constants::inputs, cut::cut_away)?;
        search.in_chunks(interface::spare_results, interface::drop_results)?;
        search.in_chunks(constants::weights, constants::make_splats)?;
        search.all_at_once(constants::duplicates, constants::merge)?;
        search.all_at_once(interface::with_spare_arguments, interface::drop_arguments)?;
        search.in_chunks(decorations::decorated, decorations::strip)?;
        sizes::shrink(&mut search)?;
        if search.successes() == before {
            return Ok(search.into_best());
        }
    }
}
