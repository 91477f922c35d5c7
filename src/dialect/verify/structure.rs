//! Modules, functions, calls, terminators and constants.

use foldhash::HashMap;

use super::{require, type_list};
use crate::diagnostic::{Result, counted};
use crate::dialect::{Module, Op, OpKind, Param, Value};
use crate::ir::{Attr, BlockId};

pub fn check(op: Op) -> Result<()> {
    match op.kind() {
        OpKind::Module => check_module(op),
        OpKind::Function => check_function(op),
        OpKind::Return => check_return(op),
        OpKind::CondIf | OpKind::WhileLoop => check_single_blocks(op),
        OpKind::Const | OpKind::ConstShape | OpKind::ArithConstant => check_constant(op),
        OpKind::TensorCast => {
            let from = op.input(0).ty();
            let to = op.ty();
            let is_valid = from.is_tensor()
                && to.is_tensor()
                && from.element() == to.element()
                && from.has_compatible_shape(to);
            require!(
                op,
                is_valid,
                "can only add or forget sizes of a tensor, but casts {from} to {to}"
            );
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Terminators come last, and only terminators do.
pub fn check_block(owner: Op, block: BlockId) -> Result<()> {
    let module = owner.module;
    let last = module.last_op(block).map(|last| module.op(last));
    for op in
        module.ops_in(block).map(|op| module.op(op)).filter(|op| module.next_op(op.id).is_some())
    {
        let ends_block = op.def().is_terminator || !module[op.id].successors().is_empty();
        require!(op, !ends_block, "must be the last op of its block");
    }
    let entry = module.region_of(block).map(|region| module.blocks(region)[0]);
    if let Some(last) = last {
        let successors = module[last.id].successors();
        require!(
            last,
            successors.iter().all(|&next| Some(next) != entry),
            "cannot branch to the first block of a region"
        );
    }
    match (owner.kind(), last) {
        (OpKind::Module | OpKind::Foreign, _) => {}
        (_, None) => {
            return Err(owner.error("has an empty block, which needs at least a terminator"));
        }
        (OpKind::Function, Some(last)) => {
            let may_end = last.def().is_terminator || last.kind() == OpKind::Foreign;
            require!(
                last,
                may_end,
                "is the last op of its block, which must end with a terminator such as `return`"
            );
        }
        (OpKind::CondIf | OpKind::WhileLoop, Some(last)) => {
            require!(
                owner,
                last.kind() == OpKind::Yield,
                "its regions must end with tosa.yield, found {}",
                last.name()
            );
        }
        (_, Some(last)) => require!(
            owner,
            last.def().is_terminator,
            "its regions must end with a terminator, found {}",
            last.name()
        ),
    }
    Ok(())
}

fn check_single_blocks(op: Op) -> Result<()> {
    for &region in op.module[op.id].regions() {
        let count = op.module.blocks(region).len();
        require!(op, count == 1, "each region must have one block, found {count}");
    }
    Ok(())
}

fn check_module(op: Op) -> Result<()> {
    check_single_blocks(op)?;
    let module = op.module;
    let mut defined = HashMap::default();
    for block in module.blocks_in(op.id) {
        require!(op, module.arguments(block).is_empty(), "its block must have no arguments");
        for symbol in module.ops_in(block).map(|id| module.op(id)) {
            let name = symbol.symbol().filter(|_| symbol.attrs().get("sym_name").is_some());
            if let Some(first) = name.and_then(|name| defined.insert(name, symbol)) {
                let error = symbol.error(format_args!("{} is defined twice", symbol.symbol_text()));
                return Err(error.note(first.origin().position, "the first definition is here"));
            }
        }
    }
    Ok(())
}

fn check_function(op: Op) -> Result<()> {
    let (inputs, results) = op.signature();
    for (param, types) in [(Param::ArgAttrs, inputs), (Param::ResAttrs, results)] {
        let found = op.attr(param).and_then(Attr::as_list).map_or(types.len(), <[Attr]>::len);
        let name = param.into_str();
        require!(
            op,
            found == types.len(),
            "`{name}` must have {}, found {found}",
            counted(types.len(), "item")
        );
    }
    let visibility = op.attr(Param::SymVisibility).and_then(Attr::as_text).unwrap_or(b"public");
    let is_known = matches!(visibility, b"public" | b"private" | b"nested");
    require!(op, is_known, "`sym_visibility` must be \"public\", \"private\" or \"nested\"");
    let Some(body) = op.body(0) else {
        require!(op, !op.is_public(), "a function without a body must be private");
        return Ok(());
    };
    let arguments = op.module.arguments(body).iter().map(|&argument| op.module.type_of(argument));
    require!(
        op,
        arguments.clone().eq(inputs),
        "its type has the arguments {}, but its body has {}",
        type_list(inputs),
        type_list(arguments)
    );
    Ok(())
}

fn check_return(op: Op) -> Result<()> {
    let Some(function) = op.parent().filter(|parent| parent.kind() == OpKind::Function) else {
        return Err(op.error("must be directly inside a function"));
    };
    let expected = function.signature().1.iter();
    let found = op.operands().map(Value::ty);
    let name = || function.symbol_text();
    require!(
        op,
        expected.clone().eq(found.clone()),
        "{} returns {}, found {}",
        name(),
        type_list(expected),
        type_list(found)
    );
    Ok(())
}

fn check_constant(op: Op) -> Result<()> {
    let (result, Some(value)) = (op.ty(), op.attr(Param::Values)) else { return Ok(()) };
    let Some(ty) = value.value_type() else {
        return Err(op.error(format_args!("its value must have a type, found {value}")));
    };
    let fits = match op.kind() {
        OpKind::Const => result.is_tensor() && ty.dims() == result.dims(),
        OpKind::ConstShape => {
            ty.static_shape().map(|shape| shape.iter().product()) == result.shape_length()
        }
        _ => ty == *result,
    };
    require!(op, fits, "its value is a {ty}, which does not fit the result type {result}");
    Ok(())
}

pub fn check_calls(module: &Module) -> Result<()> {
    let callees = module.callees();
    for call in module.ops().filter(|op| op.kind() == OpKind::Call) {
        let name = call.symbol_text();
        let Some(&callee) = callees.get(&call.id) else {
            return Err(call.error(format_args!("there is no function {name}")));
        };
        let (inputs, results) = module.op(callee).signature();
        let operands: Vec<_> = call.operands().map(Value::ty).collect();
        let produced: Vec<_> = call.results().map(Value::ty).collect();
        for (verb, expected, found) in [("takes", inputs, operands), ("returns", results, produced)]
        {
            require!(
                call,
                expected.iter().eq(found.iter().copied()),
                "{name} {verb} {}, found {}",
                type_list(expected),
                type_list(found)
            );
        }
    }
    Ok(())
}
