//! `strip-debuginfo`: forgets every location. Errors still point into the input.

use crate::dialect::Module;
use crate::ir::Location;

pub fn run(module: &mut Module) {
    let unknown = Some(Location::unknown());
    for op in module.op_ids().into_iter().chain(module.roots()) {
        module[op].origin.location = unknown.clone();
        for block in module.blocks_in(op).collect::<Vec<_>>() {
            module
                .argument_origins_mut(block)
                .iter_mut()
                .for_each(|origin| origin.location = unknown.clone());
        }
    }
}
