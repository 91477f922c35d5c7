//! What the format has no place for, and what mends that.

use crate::diagnostic::{Diagnostic, Result, Setting};
use crate::dialect::{Module, Op, OpKind};
use crate::formats::flatbuffer::schema;
use crate::ir::Type;
use crate::tensor::ElementType;

pub fn no_place(op: Op, what: impl std::fmt::Display) -> Diagnostic {
    op.error(format_args!("a .tosa file has no place for {what}"))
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
                    "mark all functions but one `private`, and pass {}"
                } else {
                    "{} leaves only the function that is public"
                };
                return Err(no_place(op, "a second function")
                    .advise(advice, [Setting::Passes("inline,symbol-dce")]));
            }
            OpKind::Function => {}
            _ if op.def().is_tosa() => return Err(no_place(op, "an op outside a function")),
            _ => return Err(of_op(op)),
        }
    }
    let function = only.ok_or_else(|| root.error("a .tosa file needs a function, found none"))?;
    std::iter::once(function).chain(unused).map(with_one_block).collect()
}

fn with_one_block(function: Op<'_>) -> Result<Op<'_>> {
    match function.module.blocks_in(function.id).count() {
        1 => Ok(function),
        0 => Err(no_place(function, "a function without a body")),
        _ => Err(no_place(function, "a function of several blocks")),
    }
}

/// For an op that has no code.
pub fn of_op(op: Op) -> Diagnostic {
    let (what, advice, remedy) = match op.kind() {
        OpKind::Call => {
            ("a call", "{} replaces it with the function's body", Setting::Passes("inline"))
        }
        _ if op.def().is_tosa() => ("this op", "{} writes any op", Setting::Bytecode),
        _ if op.is_dead() => (
            "another dialect's op",
            "{} drops it, as it is unused",
            Setting::Passes("canonicalize"),
        ),
        _ => ("another dialect's op", "{} writes any op", Setting::Bytecode),
    };
    no_place(op, what).advise(advice, [remedy])
}

/// The code of `element`, which is what a `ty` of `op` holds.
pub fn type_code(op: Op, ty: &Type, element: Option<ElementType>) -> Result<u32> {
    const NARROW: &str = "tosa-narrow-f64-to-f32{aggressive-rewrite convert-function-boundaries}";
    const DROP_SIGNS: &str = "tosa-convert-integer-type-to-signless";
    element.and_then(schema::type_code).ok_or_else(|| {
        let error = no_place(op, format_args!("the type {}", ty.element()));
        match element {
            Some(ElementType::F64) => error.advise("{} narrows it", [Setting::Passes(NARROW)]),
            Some(ElementType::Unsigned(_)) if ty.quantized().is_some() => {
                error.advise("{} turns it into signless integers", [Setting::Target("tosa-1.0")])
            }
            Some(ElementType::Unsigned(_)) => {
                error.advise("{} drops its sign", [Setting::Passes(DROP_SIGNS)])
            }
            _ => error,
        }
    })
}

/// The format has 32 bits for a size, a stride and the like.
pub fn narrow(op: Op, number: impl TryInto<i32> + Copy + std::fmt::Display) -> Result<i32> {
    number
        .try_into()
        .map_err(|_| no_place(op, format_args!("the number {number}, which needs over 32 bits")))
}
