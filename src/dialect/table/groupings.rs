//! The groups of operands that the ops of the core dialects share.

use crate::dialect::Typing::{self, *};
use crate::dialect::{Arity, Group, Grouping};
use crate::tensor::ElementType;

const INDEX: Typing = Fixed(ElementType::Index);

const fn one(name: &'static str, typing: Typing) -> Group {
    Group { name, arity: Arity::One, typing }
}

const fn many(name: &'static str, typing: Typing) -> Group {
    Group { name, arity: Arity::Many, typing }
}

const fn half(name: &'static str) -> Group {
    Group { name, arity: Arity::Half, typing: Free }
}

const fn gives(groups: &'static [Group], results: Typing) -> Grouping {
    Grouping { groups, results }
}

pub const UNARY: &Grouping = &gives(&[one("input", Free)], Like("input"));
pub const BINARY: &Grouping = &gives(&[one("lhs", Free), one("rhs", Like("lhs"))], Like("lhs"));
pub const MIXED_BINARY: &Grouping = &gives(&[one("lhs", Free), one("rhs", Free)], Like("lhs"));
pub const TERNARY: &Grouping =
    &gives(&[one("a", Free), one("b", Like("a")), one("c", Like("a"))], Like("a"));
pub const COMPARE: &Grouping = &gives(BINARY.groups, BoolsLike("lhs"));
pub const SELECT: &Grouping = &gives(
    &[one("condition", Free), one("on_true", Free), one("on_false", Like("on_true"))],
    Like("on_true"),
);
pub const CONVERT: &Grouping = &gives(UNARY.groups, Free);
pub const VARIADIC: &Grouping = &gives(&[many("inputs", Free)], Free);
pub const INDEX_CONSTANT: &Grouping = &gives(&[], INDEX);
pub const INDEX_BINARY: &Grouping = &gives(&[one("lhs", INDEX), one("rhs", INDEX)], INDEX);

pub const EMPTY: &Grouping = &gives(&[many("sizes", INDEX)], Free);
pub const DIM: &Grouping = &gives(&[one("input", Free), one("axis", INDEX)], INDEX);
pub const RANK: &Grouping = &gives(UNARY.groups, INDEX);
pub const EXTRACT: &Grouping =
    &gives(&[one("input", Free), many("indices", INDEX)], ElementOf("input"));
pub const INSERT: &Grouping = &gives(
    &[one("element", ElementOf("into")), one("into", Free), many("indices", INDEX)],
    Like("into"),
);
pub const FROM_ELEMENTS: &Grouping = &gives(&[many("elements", ElementOfResult)], Free);
pub const SPLAT: &Grouping = &gives(&[one("element", ElementOfResult), many("sizes", INDEX)], Free);
pub const EXTRACT_SLICE: &Grouping = &gives(
    &[one("input", Free), many("offsets", INDEX), many("sizes", INDEX), many("strides", INDEX)],
    Free,
);
pub const INSERT_SLICE: &Grouping = &gives(
    &[
        one("input", Free),
        one("into", Free),
        many("offsets", INDEX),
        many("sizes", INDEX),
        many("strides", INDEX),
    ],
    Like("into"),
);
pub const EXPAND: &Grouping = &gives(&[one("input", Free), many("output_shape", INDEX)], Free);
pub const RESHAPE: &Grouping = &gives(&[one("input", Free), one("shape", Free)], Free);
pub const PAD: &Grouping =
    &gives(&[one("input", Free), many("low", INDEX), many("high", INDEX)], Free);

pub const STRUCTURED: &Grouping = &gives(&[many("ins", Free), many("outs", Free)], Free);
pub const SOFTMAX: &Grouping = &gives(&[one("ins", Free), one("outs", Free)], Free);
pub const REARRANGE: &Grouping = &gives(SOFTMAX.groups, Outputs);
pub const REDUCE: &Grouping = &gives(&[half("ins"), half("outs")], Outputs);
pub const NO_OPERANDS: &Grouping = &gives(&[], Free);
pub const CONDITION: &Grouping =
    &gives(&[one("condition", Fixed(ElementType::I1)), many("values", Free)], Free);

pub const ALLOC: &Grouping = &gives(&[many("sizes", INDEX), many("symbols", INDEX)], Free);
pub const ALLOC_TENSOR: &Grouping =
    &gives(&[many("sizes", INDEX), many("copy", LikeResult), many("size_hint", INDEX)], Free);
pub const STORE: &Grouping = &gives(INSERT.groups, Free);
pub const COPY: &Grouping = &gives(&[one("input", Free), one("into", Free)], Free);
pub const VECTOR_LOAD: &Grouping = &gives(EXTRACT.groups, Free);
pub const VECTOR_STORE: &Grouping =
    &gives(&[one("vector", Free), one("into", Free), many("indices", INDEX)], Free);
pub const TRANSFER_READ: &Grouping = &gives(
    &[
        one("input", Free),
        many("indices", INDEX),
        one("padding", ElementOf("input")),
        many("mask", Free),
    ],
    Free,
);
pub const TRANSFER_WRITE: &Grouping = &gives(
    &[one("vector", Free), one("into", Free), many("indices", INDEX), many("mask", Free)],
    Free,
);
pub const VECTOR_REDUCTION: &Grouping =
    &gives(&[one("input", Free), many("start", LikeResult)], Free);
pub const AFFINE_FOR: &Grouping =
    &gives(&[many("lower", INDEX), many("upper", INDEX), many("initial", Free)], Free);
pub const AFFINE_APPLY: &Grouping = &gives(&[many("inputs", INDEX)], INDEX);
pub const ASSERT: &Grouping = &gives(&[one("condition", Fixed(ElementType::I1))], Free);
pub const COND_BRANCH: &Grouping = &gives(
    &[one("condition", Fixed(ElementType::I1)), many("on_true", Free), many("on_false", Free)],
    Free,
);
