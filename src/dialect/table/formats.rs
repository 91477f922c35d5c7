//! The formats and properties that the ops of the target dialects share.

use crate::dialect::Release;
use crate::dialect::format::Arity::{Half, Many, One};
use crate::dialect::format::Piece::*;
use crate::dialect::format::Typing::*;
use crate::dialect::format::{Arity, Format, Notation, OUTPUT_SIZES, Piece, Property, Typing};
use crate::ir::Name;
use crate::tensor::ElementType;

const INDEX: Typing = Fixed(ElementType::Index);
const VALUE: (Arity, Typing) = (One, Written);
const VALUES: (Arity, Typing) = (Many, Written);
const INDICES: (Arity, Typing) = (Many, INDEX);

const SPACE: Piece = Text(" ");
const COMMA: Piece = Text(", ");
const COLON: Piece = Text(" : ");
const ATTRS: Piece = Attrs(" ");
const PROPERTIES: Piece = PropertiesFrom(0);
const INS: Piece = Clause("ins", 0);
const OUTS: Piece = Clause("outs", 1);

const fn format(
    groups: &'static [(Arity, Typing)],
    results: Typing,
    pieces: &'static [Piece],
) -> Format {
    Format { groups, results, pieces }
}

#[rustfmt::skip]
mod rows {
    use super::*;

    pub const UNARY: &Format = &format(&[VALUE], Like(0), &[SPACE, Operands(0), PROPERTIES, ATTRS, COLON, Types(0)]);
    pub const BINARY: &Format = &format(&[VALUE, (One, Like(0))], Like(0),
        &[SPACE, Operands(0), COMMA, Operands(1), PROPERTIES, ATTRS, COLON, Types(0)]);
    pub const MIXED_BINARY: &Format = &format(&[VALUE, VALUE], Like(0),
        &[SPACE, Operands(0), COMMA, Operands(1), PROPERTIES, ATTRS, COLON, Types(0), COMMA, Types(1)]);
    pub const TERNARY: &Format = &format(&[VALUE, (One, Like(0)), (One, Like(0))], Like(0),
        &[SPACE, Operands(0), COMMA, Operands(1), COMMA, Operands(2), PROPERTIES, ATTRS, COLON, Types(0)]);
    pub const COMPARE: &Format = &format(&[VALUE, (One, Like(0))], BoolsLike(0),
        &[Property(0), COMMA, Operands(0), COMMA, Operands(1), PropertiesFrom(1), ATTRS, COLON, Types(0)]);
    pub const SELECT: &Format = &format(&[VALUE, VALUE, (One, Like(1))], Like(1),
        &[SPACE, Operands(0), COMMA, Operands(1), COMMA, Operands(2), ATTRS, COLON, SelectTypes]);
    pub const CONVERT: &Format = &format(&[VALUE], Written,
        &[SPACE, Operands(0), PROPERTIES, ATTRS, COLON, Types(0), Text(" to "), Results]);
    pub const REINTERPRET: &Format = &format(&[VALUES], Written, &[Typed(0), Text(" to "), Results, ATTRS]);
    pub const INDEX_CONSTANT: &Format = &format(&[], INDEX, &[ATTRS, PROPERTIES]);
    pub const INDEX_BINARY: &Format = &format(&[(One, INDEX), (One, INDEX)], INDEX, &[SPACE, Operands(0), COMMA, Operands(1), ATTRS]);

    pub const EMPTY: &Format = &format(&[INDICES], Written, &[Text("("), Operands(0), Text(")"), ATTRS, COLON, Results]);
    pub const DIM: &Format = &format(&[VALUE, (One, INDEX)], INDEX, &[ATTRS, SPACE, Operands(0), COMMA, Operands(1), COLON, Types(0)]);
    pub const RANK: &Format = &format(&[VALUE], INDEX, UNARY.pieces);
    pub const EXTRACT: &Format = &format(&[VALUE, INDICES], ElementOf(0),
        &[SPACE, Operands(0), Text("["), Operands(1), Text("]"), ATTRS, COLON, Types(0)]);
    pub const INSERT: &Format = &format(&[(One, ElementOf(1)), VALUE, INDICES], Like(1),
        &[SPACE, Operands(0), Text(" into "), Operands(1), Text("["), Operands(2), Text("]"), ATTRS, COLON, Types(1)]);
    pub const FROM_ELEMENTS: &Format = &format(&[(Many, ElementOfResult)], Written, &[SPACE, Operands(0), ATTRS, COLON, Results]);
    pub const SPLAT: &Format = &format(&[(One, ElementOfResult), INDICES], Written, &[SPACE, Operands(0), Subscripts(1), ATTRS, COLON, Results]);
    pub const SHAPE_OF: &Format = &format(&[VALUE], Written, &[SPACE, Operands(0), ATTRS, COLON, Types(0), Text(" -> "), Results]);
    pub const EXTRACT_SLICE: &Format = &format(&[VALUE, INDICES, INDICES, INDICES], Written, CONVERT.pieces);
    pub const INSERT_SLICE: &Format = &format(&[VALUE, VALUE, INDICES, INDICES, INDICES], Like(1),
        &[SPACE, Operands(0), Text(" into "), Operands(1), PROPERTIES, ATTRS, COLON, Types(0), Text(" into "), Types(1)]);
    pub const COLLAPSE: &Format = &format(&[VALUE], Written,
        &[SPACE, Operands(0), PROPERTIES, ATTRS, COLON, Types(0), Text(" into "), Results]);
    pub const EXPAND: &Format = &format(&[VALUE, INDICES], Written, COLLAPSE.pieces);
    pub const RESHAPE: &Format = &format(&[VALUE, VALUE], Written,
        &[SPACE, Operands(0), Text("("), Operands(1), Text(")"), ATTRS, Text(" : ("), Types(0), COMMA, Types(1), Text(") -> "), Results]);
    pub const CONCAT: &Format = &format(&[VALUES], Written, &[Property(0), Text(") "), Operands(0), ATTRS, COLON, Signature]);
    pub const PAD: &Format = &format(&[VALUE, INDICES, INDICES], Written,
        &[SPACE, Operands(0), PROPERTIES, Body, ATTRS, COLON, Types(0), Text(" to "), Results]);
    pub const GENERATE: &Format = &format(&[INDICES], Written, &[SPACE, Operands(0), Body, ATTRS, COLON, Results]);

    pub const GENERIC: &Format = &format(&[VALUES, VALUES], Written, &[Traits, INS, OUTS, Attrs(" attrs =  "), Body, Arrow]);
    pub const NAMED: &Format = &format(&[VALUES, VALUES], Written, &[PROPERTIES, ATTRS, INS, OUTS, Arrow]);
    pub const SOFTMAX: &Format = &format(&[VALUE, VALUE], Written, &[ATTRS, Property(0), Text(")"), INS, OUTS, Arrow]);
    pub const REARRANGE: &Format = &format(&[VALUE, VALUE], Outputs, &[INS, OUTS, PROPERTIES, SPACE, ATTRS]);
    pub const REDUCE: &Format = &format(&[(Half, Written), (Half, Written)], Outputs, &[Combiner, INS, OUTS, PROPERTIES, SPACE, ATTRS, Reducer]);
    pub const LOOP_INDEX: &Format = &format(&[], Written, &[PROPERTIES, ATTRS, COLON, Results]);
    pub const CONDITION: &Format = &format(&[(One, Fixed(ElementType::I1)), VALUES], Written,
        &[Text("("), Operands(0), Text(")"), ATTRS, Typed(1)]);
}
pub use rows::*;

pub const fn required(name: Name, lead: &'static str, notation: Notation) -> Property {
    Property {
        name,
        lead,
        notation,
        is_required: true,
        since: Release::Llvm17,
        spelled_since: None,
    }
}

pub const fn optional(name: Name, lead: &'static str, notation: Notation) -> Property {
    Property { is_required: false, ..required(name, lead, notation) }
}

pub const fn entry(name: Name) -> Property {
    optional(name, "", Notation::Entry)
}

pub const fn since(property: Property, since: Release) -> Property {
    Property { since, ..property }
}

pub const fn spelled(property: Property, since: Release) -> Property {
    Property { spelled_since: Some(since), ..property }
}

/// The offsets, sizes and strides of a slice, whose operands are in the groups from `first` on.
pub const fn slice(first: usize) -> [Property; 3] {
    [
        required("static_offsets", "", Notation::Mixed(first)),
        required("static_sizes", " ", Notation::Mixed(first + 1)),
        required("static_strides", " ", Notation::Mixed(first + 2)),
    ]
}

pub const fn product(loops: &'static [&'static [usize]]) -> [Property; 2] {
    let maps = optional("indexing_maps", " indexing_maps = ", Notation::Maps(loops));
    [spelled(since(maps, Release::Llvm20), Release::Llvm21), entry("cast")]
}

pub const FASTMATH: Property =
    spelled(optional("fastmath", " fastmath", Notation::Flags("#arith.fastmath")), Release::Llvm17);
pub const QUIET_FASTMATH: Property =
    Property { since: Release::Llvm19, spelled_since: None, ..FASTMATH };
pub const OVERFLOW: Property = spelled(
    since(
        optional("overflowFlags", " overflow", Notation::Flags("#arith.overflow")),
        Release::Llvm19,
    ),
    Release::Llvm19,
);
pub const EXACT: Property = since(optional("isExact", " exact", Notation::Unit), Release::Llvm22);
pub const OUTPUT_SHAPE: Property =
    since(optional(OUTPUT_SIZES, " output_shape ", Notation::Mixed(1)), Release::Llvm19);
pub const REASSOCIATION: Property = required("reassociation", " ", Notation::Attr);
pub const DIMENSIONS: Property = required("dimensions", " dimensions = ", Notation::Integers);
pub const ROUNDING: Property = since(
    optional("roundingmode", " ", Notation::Case(ElementType::I32, ROUNDING_MODES)),
    Release::Llvm19,
);

const ROUNDING_MODES: &[&str] =
    &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];
pub const INTEGER_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
pub const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];

pub const fn predicate(cases: &'static [&'static str]) -> Property {
    required("predicate", " ", Notation::Case(ElementType::I64, cases))
}
