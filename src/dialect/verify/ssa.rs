//! Every value is defined before it is used, where its user can see it.

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::{BlockId, Definition, Dominators, OpId, RegionId};

pub fn check(module: &Module) -> Result<()> {
    Checker::new(module).regions(module.root)
}

pub struct Checker<'m> {
    module: &'m Module,
    /// The ops that end earlier in the text than the one being checked.
    finished: SecondaryMap<OpId, bool>,
    dominators: HashMap<RegionId, Dominators>,
}

impl<'m> Checker<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, finished: module.op_table(), dominators: HashMap::default() }
    }

    pub fn regions(&mut self, owner: OpId) -> Result<()> {
        let module = self.module;
        for block in module.blocks_in(owner) {
            for op in module.ops_in(block).map(|op| module.op(op)) {
                for (index, operand) in op.operands().enumerate() {
                    let is_above_in_block = |producer: Op| {
                        self.finished[producer.id] && module.block_of(producer.id) == Some(block)
                    };
                    if !operand.op().is_some_and(is_above_in_block) {
                        self.operand(op, operand).map_err(|why| error(op, index, operand, why))?;
                    }
                }
                if !module[op.id].regions().is_empty() {
                    self.regions(op.id)?;
                }
                self.finished[op.id] = true;
            }
        }
        Ok(())
    }

    fn operand(&mut self, op: Op, operand: Value) -> Result<(), &'static str> {
        const UNSEEN: &str = "is defined in a region that does not contain this use";
        let module = self.module;
        let (home, is_earlier) = match module.definition(operand.id) {
            Definition::Result(producer) => (module.block_of(producer), self.finished[producer]),
            Definition::Argument(block) => (Some(block), true),
            Definition::Pending => (None, false),
        };
        let home = home.ok_or("is not defined")?;

        let mut block = module.block_of(op.id).ok_or(UNSEEN)?;
        while block != home && module.region_of(block) != module.region_of(home) {
            let owner = module.owner_of(block).ok_or(UNSEEN)?;
            if module.op(owner).def().is_isolated {
                return Err("is defined outside the function or module that uses it");
            }
            block = module.block_of(owner).ok_or(UNSEEN)?;
        }

        // Another dialect may have cycles where MLIR has no order. Ops that we rewrite may not.
        let is_unordered = op.kind() == OpKind::Foreign;
        let is_defined = if block == home {
            let owner = || module.owner_of(block).map(|owner| module.op(owner).kind());
            is_earlier || is_unordered && matches!(owner(), Some(OpKind::Foreign | OpKind::Module))
        } else if module.region_of(home).is_some_and(|region| module.blocks(region)[0] == home) {
            true
        } else {
            self.dominates(home, block).unwrap_or(is_earlier || is_unordered)
        };
        if is_defined { Ok(()) } else { Err("is used before it is defined") }
    }

    fn dominates(&mut self, dominator: BlockId, block: BlockId) -> Option<bool> {
        let module = self.module;
        let region = self.module.region_of(block)?;
        let dominators =
            self.dominators.entry(region).or_insert_with(|| Dominators::of(module, region));
        dominators.dominates(dominator, block)
    }
}

#[cold]
fn error(op: Op, index: usize, operand: Value, why: &str) -> Diagnostic {
    let error = op.error(format_args!("operand {index} {why}"));
    match operand.op() {
        Some(producer) => error.note(producer.origin().position, "it is defined here"),
        None => error,
    }
}
