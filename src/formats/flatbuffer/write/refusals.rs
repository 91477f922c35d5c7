//! What the format has no place for, and which flag mends it.

use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Module, Op, OpKind};
use crate::formats::flatbuffer::schema;
use crate::ir::Type;
use crate::tensor::ElementType;

pub fn no_place(op: Op, what: impl std::fmt::Display, advice: &str) -> Diagnostic {
    let error = op.error(format_args!("a .tosa file has no place for {what}"));
    if advice.is_empty() { error } else { error.note(None, advice) }
}

/// The module's one function, and then those that stand for a file's unused blocks. Beside them,
/// there may only be variables.
pub fn functions(module: &Module) -> Result<Vec<Op<'_>>> {
    let root = module.op(module.root);
    let mut only = None;
    let mut unused = Vec::new();
    for op in
        module.blocks_in(root.id).flat_map(|block| module.ops_in(block)).map(|id| module.op(id))
    {
        match op.kind() {
            OpKind::Variable => {}
            OpKind::Function if op.attrs().get(schema::REGION_ATTRIBUTE).is_some() => {
                unused.push(op)
            }
            OpKind::Function if only.replace(op).is_some() => {
                let advice = if module.functions().filter(|it| it.is_public()).count() > 1 {
                    "mark all functions but one `private`, and pass --inline --symbol-dce"
                } else {
                    "--inline --symbol-dce leaves only the function that is public"
                };
                return Err(no_place(op, "a second function", advice));
            }
            OpKind::Function => {}
            _ if op.def().is_tosa() => return Err(no_place(op, "an op outside a function", "")),
            _ => return Err(of_op(op)),
        }
    }
    let function = only.ok_or_else(|| root.error("a .tosa file needs a function, found none"))?;
    std::iter::once(function).chain(unused).map(with_one_block).collect()
}

fn with_one_block(function: Op<'_>) -> Result<Op<'_>> {
    match function.module.blocks_in(function.id).count() {
        1 => Ok(function),
        0 => Err(no_place(function, "a function without a body", "")),
        _ => Err(no_place(function, "a function of several blocks", "")),
    }
}

/// For an op that has no code.
pub fn of_op(op: Op) -> Diagnostic {
    match op.kind() {
        OpKind::Call => no_place(op, "a call", "--inline replaces it with the function's body"),
        _ if op.def().is_tosa() => no_place(op, "this op", "--emit-bytecode writes any op"),
        _ if op.is_dead() => {
            no_place(op, "another dialect's op", "--canonicalize drops it, as it is unused")
        }
        _ => no_place(op, "another dialect's op", "--emit-bytecode writes any op"),
    }
}

/// The code of `element`, which is what a `ty` of `op` holds.
pub fn type_code(op: Op, ty: &Type, element: Option<ElementType>) -> Result<u32> {
    element.and_then(schema::type_code).ok_or_else(|| {
        let advice = match element {
            Some(ElementType::F64) => {
                "--tosa-narrow-f64-to-f32=\"aggressive-rewrite convert-function-boundaries\" narrows it"
            }
            Some(ElementType::Unsigned(_)) if ty.quantized().is_some() => {
                "--target=tosa-1.0 turns it into signless integers"
            }
            Some(ElementType::Unsigned(_)) => {
                "--tosa-convert-integer-type-to-signless drops its sign"
            }
            _ => "",
        };
        no_place(op, format_args!("the type {}", ty.element()), advice)
    })
}

/// The format has 32 bits for a size, a stride and the like.
pub fn narrow(op: Op, number: impl TryInto<i32> + Copy + std::fmt::Display) -> Result<i32> {
    number.try_into().map_err(|_| {
        no_place(op, format_args!("the number {number}, which needs over 32 bits"), "")
    })
}
