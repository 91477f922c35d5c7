//! What narrowing changes, and the two questions that decide whether it may.

use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::Type;
use crate::tensor::{ElementType, Scalar};

pub trait Safety {
    /// Fails with the reason if `op` may give another result on the narrow type.
    fn check(&self, op: Op) -> Result<(), String>;

    /// Whether one of the numbers that `op` holds, as a constant or a bound, may become the nearest
    /// narrow one.
    fn may_convert(&self, op: Op, number: Scalar) -> bool;
}

#[derive(Clone, Copy)]
pub struct Scope {
    pub wide: ElementType,
    pub narrow: ElementType,
    pub converts_signatures: bool,
    /// Whether each argument fits the narrow type. It does if that is its new type.
    pub trusts_arguments: bool,
}

impl Scope {
    pub fn is_wide(self, ty: &Type) -> bool {
        ty.number() == Some(self.wide)
    }

    /// Whether `op` gets the narrow type. Casts join it to the ops that do not.
    pub fn includes(self, op: Op) -> bool {
        match op.kind() {
            OpKind::Function | OpKind::Call => self.converts_signatures,
            OpKind::ArithConstant => op.result().users().any(|user| user.def().is_tosa()),
            OpKind::TensorCast => true,
            OpKind::Custom => false,
            _ => op.def().is_tosa(),
        }
    }

    /// Whether a wide value is only handed over, by a signature, a region or a variable. It then
    /// fits the narrow type, since the op that hands it over is checked.
    pub fn is_handed_over(self, value: Value) -> bool {
        use OpKind::*;
        self.is_wide(value.ty())
            && match value.owner().map(Op::kind) {
                Some(Function | Call) => self.trusts_arguments,
                Some(CondIf | WhileLoop | VariableRead) => true,
                _ => false,
            }
    }

    /// For an operand that does not fit, and that no narrowed op computes.
    pub fn complaint_about(self, operand: Value) -> String {
        let wide = self.wide;
        match operand.owner().map(Op::kind) {
            Some(OpKind::Function | OpKind::Call) => format!(
                "an argument may need all the bits of {wide}, unless convert-function-boundaries narrows the signature"
            ),
            _ => format!("an operand may need all the bits of {wide}"),
        }
    }
}

/// Whether `number` is a bound that no narrow value reaches: the upper one of a `clamp` or a
/// `minimum` if it is positive, and else the lower one. `op` holds it.
pub fn is_idle_bound(op: Op, number: Scalar, scope: Scope) -> bool {
    let is_upper = number.to_float() > 0.0;
    if op.kind() == OpKind::Clamp {
        let other = if is_upper { Param::MinVal } else { Param::MaxVal };
        // The other bound must not lie out there too, where it would lift every value.
        let reach = match scope.narrow {
            ElementType::Float(format) => format.largest(),
            _ => i32::MAX.into(),
        };
        return op.scalar(other).is_some_and(|other| {
            other.to_float().abs() <= reach || (other.to_float() > 0.0) != is_upper
        });
    }
    let bounded = if is_upper { OpKind::Minimum } else { OpKind::Maximum };
    let is_bound = |user: Op| user.kind() == bounded && !user.inputs().all(Value::is_constant);
    op.results().next().is_some_and(|bound| !bound.is_unused() && bound.users().all(is_bound))
}
