//! `--strip-debuginfo`: forgets every location. Errors still point into the input.

use crate::dialect::Module;
use crate::ir::Location;
use crate::passes::PassDef;

pub static PASS: PassDef = PassDef {
    name: "strip-debuginfo",
    summary: "Replace every location with `unknown`",
    options: &[],
    run: |module, _, _| {
        run(module);
        Ok(())
    },
};

fn run(module: &mut Module) {
    let unknown = Some(Location::unknown());
    for op in module.op_ids().into_iter().chain([module.root]) {
        module[op].origin.location = unknown.clone();
        for block in module.blocks_in(op).collect::<Vec<_>>() {
            module
                .argument_origins_mut(block)
                .iter_mut()
                .for_each(|origin| origin.location = unknown.clone());
        }
    }
}
