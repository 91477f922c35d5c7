//! The casts that stand between a value and the users that need it in another type.

use foldhash::HashMap;

use crate::dialect::{Builder, Module, OpKind};
use crate::ir::{Attrs, OpId, Type, ValueId};

/// Makes one cast per value and type, right after the value's definition.
pub struct Casts {
    kind: OpKind,
    made: HashMap<(ValueId, Type), ValueId>,
}

impl Casts {
    pub fn new(kind: OpKind) -> Self {
        Self { kind, made: HashMap::default() }
    }

    pub fn adapt_operands(&mut self, module: &mut Module, op: OpId, types: &[Type]) {
        if module[op].operands().zip(types).all(|(value, ty)| module.type_of(value) == ty) {
            return;
        }
        let mut operands: Vec<_> = module[op].operands().collect();
        for (operand, ty) in operands.iter_mut().zip(types) {
            if module.type_of(*operand) != ty {
                *operand = self.cast(module, *operand, ty, op);
            }
        }
        module.set_operands(op, &operands);
    }

    pub fn cast(&mut self, module: &mut Module, value: ValueId, ty: &Type, user: OpId) -> ValueId {
        *self.made.entry((value, ty.clone())).or_insert_with(|| {
            let origin = module.value(value).op().unwrap_or(module.op(user)).origin();
            let mut builder = Builder::after_definition(module, value, origin);
            let cast =
                builder.insert(self.kind, &[value], std::slice::from_ref(ty), Attrs::default());
            module.op(cast).result().id
        })
    }
}
