//! What a symbol means at an op, and which symbols nothing public leads to.

use cranelift_entity::EntitySet;
use foldhash::HashMap;

use crate::dialect::{Module, Op, OpKind};
use crate::ir::{Attr, OpId, Text};

/// The functions and named modules, by the module that they are in.
pub struct Symbols(HashMap<(OpId, Text), OpId>);

impl Symbols {
    pub fn of(module: &Module) -> Self {
        Self(module.ops().filter_map(|op| Some((key(op)?, op.id))).collect())
    }

    /// What the last name of `path` means at `user`.
    pub fn resolve(&self, user: Op, path: &[Text]) -> Option<OpId> {
        let scope = user.ancestors().find(|outer| outer.kind() == OpKind::Module).unwrap_or(user);
        path.iter().try_fold(scope.id, |scope, name| self.0.get(&(scope, name.clone())).copied())
    }

    /// Visits every op that stays, each block from the top, and returns the symbols that it never
    /// came to. `replace` may put other ops in the place of one, and those are visited instead.
    pub fn unreached(
        &self,
        module: &mut Module,
        mut replace: impl FnMut(&mut Module, OpId) -> Option<Vec<OpId>>,
    ) -> Vec<OpId> {
        let mut pending = module.roots();
        pending.reverse();
        let mut reached = EntitySet::new();
        while let Some(id) = pending.pop() {
            if !reached.insert(id) {
                continue;
            }
            let inner = replace(module, id).unwrap_or_else(|| {
                let op = module.op(id);
                for attr in module[id].all_attrs() {
                    attr.walk(&mut |attr| self.collect_mentioned(op, attr, &mut pending));
                }
                let children = module.blocks_in(id).flat_map(|block| module.ops_in(block));
                children.filter(|&child| !is_optional(module.op(child))).collect()
            });
            pending.extend(inner.into_iter().rev());
        }
        let is_outermost = |op| module.parent_of(op).is_some_and(|outer| reached.contains(outer));
        let unreached =
            module.op_ids().into_iter().filter(|&op| !reached.contains(op) && is_outermost(op));
        unreached.filter(|&op| is_optional(module.op(op))).collect()
    }

    fn collect_mentioned(&self, user: Op, attr: &Attr, found: &mut Vec<OpId>) {
        match attr {
            Attr::Symbol(path) => {
                found.extend(
                    (1..=path.len()).map_while(|length| self.resolve(user, &path[..length])),
                );
            }
            // Another dialect's attribute may mean a symbol by any `@name` in its text.
            Attr::Opaque(text, _) => {
                let names = text.split(|&byte| byte == b'@').skip(1).filter_map(leading_name);
                found.extend(names.filter_map(|name| self.resolve(user, &[name.into()])));
            }
            _ => {}
        }
    }
}

fn key(op: Op) -> Option<(OpId, Text)> {
    let is_symbol = matches!(op.kind(), OpKind::Function | OpKind::Module);
    let scope = op.parent().filter(|parent| is_symbol && parent.kind() == OpKind::Module)?;
    Some((scope.id, op.symbol()?.into()))
}

/// Whether `op` is a symbol that is needed only if something mentions it.
fn is_optional(op: Op) -> bool {
    !op.is_public() && key(op).is_some()
}

fn leading_name(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'"', quoted @ ..] => quoted.split(|&byte| byte == b'"').next(),
        _ => text.split(|byte| !byte.is_ascii_alphanumeric() && !b"_$.-".contains(byte)).next(),
    }
}
