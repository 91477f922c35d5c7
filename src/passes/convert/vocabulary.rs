//! Finds the types and attributes that the target's parser would not know.

use foldhash::HashSet;

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{Feature, Op, Value};
use crate::ir::Type;

/// Remembers the types that it has seen, so that each is looked at, and reported, once.
#[derive(Default)]
pub struct Vocabulary {
    checked: HashSet<Type>,
}

impl Vocabulary {
    pub fn check(&mut self, op: Op) -> Result<()> {
        let module = op.module;
        let arguments = module.blocks_in(op.id).flat_map(|block| module.arguments(block));
        let types = op.results().map(Value::ty).chain(arguments.map(|&id| module.type_of(id)));
        let mut unchecked = types.filter(|&ty| self.checked.insert(ty.clone()));
        let missing =
            unchecked.find_map(|ty| Feature::missing_for_type(module.release, ty)).or_else(|| {
                module[op.id]
                    .all_attrs()
                    .find_map(|attr| Feature::missing_for_attr(module.release, attr))
            });
        match missing {
            Some(feature) => Err(refusal(op, format_args!("cannot read {}", feature.name))),
            None => Ok(()),
        }
    }
}
