//! The ops that files have around TOSA, and that nothing here computes or builds: buffers, vectors,
//! affine loops and branches.

use super::core::{
    ANY, GLOBAL, REASSOCIATION, SEGMENTS, SLICE, any, convert, op, partly_static, terminator, unit,
};
use super::groupings::*;
use super::slots::{attr, flag, number, string};
use crate::dialect::OpKind::{self, *};
use crate::dialect::{AttrKind, Grouping, OpDef, Param, Releases, Slot};
use crate::tensor::ElementType;

const ALIGNMENT: Slot = number(Param::Alignment, ElementType::I64).optional();
const NONTEMPORAL: Slot = flag(Param::Nontemporal).optional();
const MEMREF_ACCESS: &[Slot] = &[NONTEMPORAL, ALIGNMENT.since(22)];
const INVARIANT: &[Slot] = &[flag(Param::Invariant).optional().since(24)];
const AFFINE_ACCESS: &[Slot] = &[MAP[0], ALIGNMENT.since(24)];
const VECTOR_ACCESS: &[Slot] = &[NONTEMPORAL.since(19), ALIGNMENT.since(22)];
const OWNERSHIP: &[Slot] = &[unit(Param::Restrict), unit(Param::Writable)];
const MAP: &[Slot] = &[attr(Param::Map, AttrKind::Map)];
const TRANSFER: &[Slot] = &[
    attr(Param::InBounds, AttrKind::List).optional().until(18),
    attr(Param::InBounds, AttrKind::List).since(19),
    attr(Param::PermutationMap, AttrKind::Map),
];

const fn global(name: &'static str) -> Slot {
    GLOBAL[0].named(name)
}

/// An op that reads or writes memory, and gives a result.
const fn access(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    op(kind, name, grouping).side_effects()
}

/// An op that is there only for its effect.
const fn effect(kind: OpKind, name: &'static str, grouping: &'static Grouping) -> OpDef {
    access(kind, name, grouping).types(ANY, &[])
}

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    access(MemrefAlloc, "memref.alloc", ALLOC).params(&[&[ALIGNMENT], SEGMENTS]),
    access(MemrefAlloca, "memref.alloca", ALLOC).params(&[&[ALIGNMENT], SEGMENTS]),
    effect(MemrefDealloc, "memref.dealloc", CONVERT),
    access(MemrefLoad, "memref.load", EXTRACT).params(&[MEMREF_ACCESS, INVARIANT]),
    effect(MemrefStore, "memref.store", STORE).params(&[MEMREF_ACCESS]),
    effect(MemrefCopy, "memref.copy", COPY),
    op(MemrefDim, "memref.dim", DIM),
    convert(MemrefCast, "memref.cast"),
    op(MemrefSubview, "memref.subview", EXTRACT_SLICE).params(&[SLICE, SEGMENTS]),
    op(MemrefReinterpretCast, "memref.reinterpret_cast", EXTRACT_SLICE).params(&[SLICE, SEGMENTS]),
    op(MemrefCollapseShape, "memref.collapse_shape", CONVERT).params(&[REASSOCIATION]),
    op(MemrefExpandShape, "memref.expand_shape", EXPAND)
        .params(&[REASSOCIATION, &[partly_static(Param::StaticOutputShape, "output_shape").since(19)]]),
    effect(MemrefGlobal, "memref.global", NO_OPERANDS).params(&[&[
        string(Param::SymName), string(Param::SymVisibility).optional(), attr(Param::Type, AttrKind::Type),
        any(Param::InitialValue), unit(Param::Constant), ALIGNMENT,
    ]]),
    op(MemrefGetGlobal, "memref.get_global", NO_OPERANDS).params(&[&[global("name")]]),

    convert(ToBuffer, "bufferization.to_buffer").formerly(&[(Releases::until(20), "bufferization.to_memref")])
        .params(&[&[unit(Param::ReadOnly)]]),
    access(ToTensor, "bufferization.to_tensor", CONVERT).params(&[OWNERSHIP]),
    access(AllocTensor, "bufferization.alloc_tensor", ALLOC_TENSOR).params(&[&[any(Param::MemorySpace)], SEGMENTS]),
    access(BufferClone, "bufferization.clone", CONVERT),
    access(Materialize, "bufferization.materialize_in_destination", COPY).types(ANY, ANY).since(18).params(&[OWNERSHIP]),

    effect(VectorPrint, "vector.print", VARIADIC).params(&[&[
        attr(Param::Punctuation, AttrKind::Flags("#vector.punctuation")).defaulted().since(18),
        string(Param::StringLiteral).named("stringLiteral").optional().since(18),
    ]]),
    access(VectorLoad, "vector.load", VECTOR_LOAD).params(&[VECTOR_ACCESS]),
    effect(VectorStore, "vector.store", VECTOR_STORE).params(&[VECTOR_ACCESS]),
    access(VectorTransferRead, "vector.transfer_read", TRANSFER_READ).params(&[TRANSFER, SEGMENTS]),
    access(VectorTransferWrite, "vector.transfer_write", TRANSFER_WRITE).types(ANY, ANY).params(&[TRANSFER, SEGMENTS]),
    convert(VectorBroadcast, "vector.broadcast"),
    op(VectorFma, "vector.fma", TERNARY),
    op(VectorReduction, "vector.reduction", VECTOR_REDUCTION).params(&[&[
        attr(Param::Kind, AttrKind::Flags("#vector.kind")),
        attr(Param::Fastmath, AttrKind::Flags("#arith.fastmath")).defaulted().since(18),
    ]]),

    op(AffineFor, "affine.for", AFFINE_FOR).types(ANY, ANY).regions(1).params(&[&[
        attr(Param::LowerBound, AttrKind::Map).named("lowerBoundMap"),
        attr(Param::UpperBound, AttrKind::Map).named("upperBoundMap"),
        number(Param::Step, ElementType::Index),
    ], SEGMENTS]),
    terminator(AffineYield, "affine.yield"),
    access(AffineLoad, "affine.load", EXTRACT).params(&[AFFINE_ACCESS]),
    effect(AffineStore, "affine.store", STORE).params(&[AFFINE_ACCESS]),
    op(AffineApply, "affine.apply", AFFINE_APPLY).params(&[MAP]),
    op(AffineMin, "affine.min", AFFINE_APPLY).params(&[MAP]),
    op(AffineMax, "affine.max", AFFINE_APPLY).params(&[MAP]),

    effect(Branch, "cf.br", VARIADIC).terminator().successors(1),
    effect(CondBranch, "cf.cond_br", COND_BRANCH).terminator().successors(2)
        .params(&[&[any(Param::BranchWeights).since(21)], SEGMENTS]),
    effect(Assert, "cf.assert", ASSERT).params(&[&[string(Param::Msg)]]),

    op(GlobalLoadConst, "ml_program.global_load_const", NO_OPERANDS).params(&[GLOBAL]),
    op(AddressOf, "llvm.mlir.addressof", NO_OPERANDS).params(&[&[global("global_name")]]),
];
