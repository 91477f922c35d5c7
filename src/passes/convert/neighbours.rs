//! The ops of the core dialects.

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{Builder, DYNAMIC, Module, Op, OpKind, Param, Release};
use crate::ir::{Attr, Attrs, Dim, OpId, ValueId};
use crate::tensor::{ElementType, element_count};

const OUTPUT_SIZES: &str = Param::StaticOutputShape.into_str();

/// Makes `id` an op of the module's release.
pub fn convert(module: &mut Module, id: OpId) -> Result<()> {
    if matches!(module.op(id).kind(), OpKind::TensorExpandShape | OpKind::MemrefExpandShape) {
        convert_expansion(module, id)?;
    }
    let op = module.op(id);
    let target = module.release;
    if op.release() != target {
        if !op.def().releases.contains(target) {
            return Err(refusal(op, "does not have this op"));
        }
        if target == Release::Llvm17 && op.is_dynamic_splat() {
            return Err(refusal(op, "cannot express a dynamic size"));
        }
        // The attributes of a function or a call mean nothing to a release that lacks them.
        let own =
            op.def().all_slots().filter(|_| !matches!(op.kind(), OpKind::Function | OpKind::Call));
        let mut newer = own.filter(|slot| op.def().attr_slot(target, slot.name).is_none());
        if let Some(slot) = newer.find(|slot| op.attrs().get(slot.name).is_some()) {
            return Err(refusal(op, format_args!("cannot express its {}", slot.name)));
        }
    }
    module[id].kind.release = target;
    Ok(())
}

/// LLVM 17 and 18 work out the sizes of an expansion. Later releases are told them.
fn convert_expansion(module: &mut Module, id: OpId) -> Result<()> {
    let op = module.op(id);
    let is_told = op.attrs().get(OUTPUT_SIZES).is_some();
    if is_told == (module.release > Release::Llvm18) {
        return Ok(());
    }
    let (Some(source), Some(dims), Some(divisors)) =
        (op.operands().next(), op.ty().dims(), divisors(op))
    else {
        return Err(refusal(op, "cannot express sizes that do not follow from the input's"));
    };
    let size_of = if source.ty().is_tensor() { OpKind::TensorDim } else { OpKind::MemrefDim };
    let mut operands = vec![source.id];
    if is_told {
        module.remove_attr(id, OUTPUT_SIZES);
    } else {
        let sizes: Vec<_> =
            dims.iter().map(|dim| dim.map_or(DYNAMIC, |size| size as i64)).collect();
        module.set_attr(id, OUTPUT_SIZES, Attr::array(ElementType::I64, &sizes));
        let mut builder = Builder::before(module, id);
        for (axis, divisor) in divisors {
            let [axis, divisor] = [axis, divisor].map(|number| index(&mut builder, number));
            let size = index_op(&mut builder, size_of, &[operands[0], axis]);
            operands.push(index_op(&mut builder, OpKind::ArithDivUi, &[size, divisor]));
        }
    }
    module.set_operands(id, &operands);
    Ok(())
}

/// For each dynamic size of an expansion: the axis that it is part of, and the size of the rest.
fn divisors(op: Op) -> Option<Vec<(usize, usize)>> {
    let mut dims = op.ty().dims()?;
    let mut divisors = Vec::new();
    for (axis, group) in op.attr(Param::Reassociation)?.as_list()?.iter().enumerate() {
        let parts: &[Dim];
        (parts, dims) = dims.split_at_checked(group.as_list()?.len())?;
        let known: Vec<_> = parts.iter().copied().flatten().collect();
        match parts.len() - known.len() {
            0 => {}
            1 => divisors.push((axis, element_count(&known).filter(|&count| count > 0)?)),
            _ => return None,
        }
    }
    Some(divisors)
}

fn index(builder: &mut Builder, number: usize) -> ValueId {
    let mut attrs = Attrs::default();
    attrs.set("value", Attr::int(ElementType::Index, number as i64));
    builder.insert_value(OpKind::ArithConstant, &[], &ElementType::Index.into(), attrs)
}

fn index_op(builder: &mut Builder, kind: OpKind, operands: &[ValueId]) -> ValueId {
    builder.insert_value(kind, operands, &ElementType::Index.into(), Attrs::default())
}
