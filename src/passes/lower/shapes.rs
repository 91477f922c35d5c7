//! `!tosa.shape` values that are only known at run time, as arithmetic on indices.

use super::builder::Lowering;
use super::term::{Math, Val};
use crate::diagnostic::Result;
use crate::dialect::{OpKind, Param};
use crate::ir::ValueId;
use crate::tensor::ElementType;

const I64: ElementType = ElementType::I64;

/// How many shape ops one parameter may take to compute. Each user computes its own.
const MAX_STEPS: usize = 256;

impl Lowering<'_> {
    /// Like [`Self::list`], but shape ops may compute the parameter.
    pub fn shape_param(&mut self, param: Param, count: usize, least: i64) -> Result<Vec<Val>> {
        let is_constant = self.op().ints(param).is_some();
        let operand = self.op().param_operand(param).filter(|_| !is_constant).map(|shape| shape.id);
        match operand.and_then(|shape| self.computed(shape, &mut { MAX_STEPS })) {
            Some(sizes) if sizes.len() == count => Ok(sizes),
            _ => Ok(self.list(param, count, least)?.into_iter().map(Val::index).collect()),
        }
    }

    fn computed(&mut self, shape: ValueId, steps: &mut usize) -> Option<Vec<Val>> {
        use OpKind::*;
        *steps = steps.checked_sub(1)?;
        let op = self.module.value(shape).op()?;
        let kind = op.kind();
        let inputs: Vec<_> = op.inputs().map(|input| input.id).collect();
        let formula: fn(Val, Val) -> _ = match kind {
            ConstShape => {
                return Some(op.ints(Param::Values)?.into_iter().map(Val::index).collect());
            }
            Dim => {
                let axis = op.axis().filter(|&axis| axis < self.dims(inputs[0]).len())?;
                return Some(vec![self.size(inputs[0], axis)]);
            }
            ConcatShape => {
                let parts = inputs.into_iter().map(|part| self.computed(part, steps));
                return Some(parts.collect::<Option<Vec<_>>>()?.concat());
            }
            SliceShape => {
                let start = *op.sizes(Param::Start)?.first()?;
                let size = *op.sizes(Param::Size)?.first()?;
                return Some(self.computed(inputs[0], steps)?.get(start..start + size)?.into());
            }
            AddShape => |x, y| x + y,
            SubShape => |x, y| x - y,
            MulShape => |x, y| x * y,
            DivFloorShape => |x, y| x / y,
            DivCeilShape => |x, y| (x + y - 1) / y,
            ModShape => |x, y| x % y,
            MaxShape => |x, y| x.max(y),
            MinShape => |x, y| x.min(y),
            Exp2Shape => |x, _| Val::index(1) << x,
            Log2FloorShape => |x, _| Val::index(63) - x.to(I64).apply(MathCtlz),
            Log2CeilShape => |x, _| Val::index(64) - (x - 1).to(I64).apply(MathCtlz),
            _ => return None,
        };
        let left = self.computed(inputs[0], steps)?;
        let right =
            inputs.get(1).map_or_else(|| Some(left.clone()), |&id| self.computed(id, steps))?;
        Some(left.into_iter().zip(right).map(|(x, y)| self.emit(formula(x, y))).collect())
    }
}
