//! `--cse`: one op for each pure computation.

use crate::dialect::Module;
use crate::ir::{BlockId, Location, OpId};
use crate::passes::PassDef;
use crate::rewrite::Twins;

pub static PASS: PassDef = PassDef {
    name: "cse",
    summary: "Merge ops that compute the same thing",
    options: &[],
    run: |module, _, _| {
        run(module);
        Ok(())
    },
};

fn run(module: &mut Module) {
    let mut dead = Vec::new();
    visit_regions(module, module.root, &mut Vec::new(), &mut dead);
    dead.into_iter().for_each(|op| module.erase(op));
}

/// `visible` has the ops of each block whose values can be used here.
fn visit_regions(module: &mut Module, op: OpId, visible: &mut Vec<Twins>, dead: &mut Vec<OpId>) {
    let mut own = Vec::new();
    let visible = if module.op(op).may_capture() { visible } else { &mut own };
    for region in module[op].regions().to_vec() {
        // The first block comes before all the others, so it stays visible for them.
        let outer = visible.len();
        for block in module.blocks(region).to_vec() {
            visible.push(Twins::default());
            visit_block(module, block, visible, dead);
            visible.truncate(outer + 1);
        }
        visible.truncate(outer);
    }
}

fn visit_block(
    module: &mut Module,
    block: BlockId,
    visible: &mut Vec<Twins>,
    dead: &mut Vec<OpId>,
) {
    for id in module.ops_in(block).collect::<Vec<_>>() {
        if module.op(id).is_dead() {
            dead.push(id);
            continue;
        }
        visit_regions(module, id, visible, dead);
        let op = module.op(id);
        if op.is_pure()
            && !op.def().is_terminator
            && let [outer @ .., innermost] = &mut visible[..]
            && let Some(twin) = outer
                .iter()
                .find_map(|known| known.find(op))
                .or_else(|| innermost.find_or_insert(op))
        {
            module[id]
                .results()
                .zip(module[twin].results())
                .for_each(|(old, new)| module.replace_uses(old, new));
            if module[twin].origin.location.is_some_and(|location| location == Location::unknown())
            {
                module[twin].origin = module[id].origin;
            }
            dead.push(id);
        }
    }
}
