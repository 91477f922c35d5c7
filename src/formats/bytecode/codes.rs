//! The numbers that the format gives to things.

use strum::FromRepr;

pub const MAGIC: &[u8] = b"ML\xEFR";
/// What fills the gap before aligned data.
pub const PADDING: u8 = 0xCB;
/// Set in a section's first byte if an alignment follows its length.
pub const IS_ALIGNED: u8 = 0x80;

/// The version that brought each change.
pub mod version {
    pub const DIALECT_VERSIONS: u64 = 1;
    /// The regions of an isolated op stand in a section of their own.
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_LIST_ORDERS: u64 = 3;
    /// The op names are counted, and a block argument may go without a location.
    pub const OPTIONAL_LOCATIONS: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    /// The sizes of operand groups are plain numbers, and no attribute.
    pub const NATIVE_SEGMENTS: u64 = 6;
    pub const NEWEST: u64 = 6;
}

/// The bits of the byte that says which parts an op has.
pub mod part {
    pub const ATTRIBUTES: u8 = 1;
    pub const RESULTS: u8 = 1 << 1;
    pub const OPERANDS: u8 = 1 << 2;
    pub const SUCCESSORS: u8 = 1 << 3;
    pub const REGIONS: u8 = 1 << 4;
    pub const USE_LIST_ORDERS: u8 = 1 << 5;
    pub const PROPERTIES: u8 = 1 << 6;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, FromRepr, strum::Display)]
#[strum(serialize_all = "title_case")]
#[repr(u8)]
pub enum Section {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceSizes,
    DialectVersion,
    Properties,
}

#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
pub enum ResourceCode {
    Blob,
    Bool,
    String,
}

/// The builtin attributes.
#[derive(Clone, Copy, PartialEq, Eq, FromRepr)]
#[repr(u64)]
pub enum AttrCode {
    List,
    Dictionary,
    String,
    TypedString,
    Symbol,
    NestedSymbol,
    Type,
    Unit,
    Integer,
    Float,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    FusedLocationWithMetadata,
    NamedLocation,
    UnknownLocation,
    ResourceElements,
    Array,
    DenseElements,
    StringElements,
    SparseElements,
    Distinct,
    RangeLocation,
    AffineMap,
    IntegerSet,
    StridedLayout,
}

/// The builtin types that have parts.
#[derive(Clone, Copy, PartialEq, Eq, FromRepr)]
#[repr(u64)]
pub enum TypeCode {
    Integer = 0,
    Function = 2,
    Complex = 9,
    MemRef = 10,
    MemRefInSpace = 11,
    Tensor = 13,
    EncodedTensor = 14,
    Tuple = 15,
    UnrankedMemRef = 16,
    UnrankedMemRefInSpace = 17,
    UnrankedTensor = 18,
    Vector = 19,
    ScalableVector = 20,
}

/// The builtin types that are one word, with the codes that every release knows.
#[rustfmt::skip]
pub const WORD_TYPES: &[(u64, &str)] =
    &[(1, "index"), (3, "bf16"), (4, "f16"), (5, "f32"), (6, "f64"), (7, "f80"), (8, "f128"), (12, "none")];

/// Those that have a code only in LLVM 24. Every release reads them as text.
#[rustfmt::skip]
pub const NEWER_WORD_TYPES: &[(u64, &str)] = &[
    (21, "tf32"), (22, "f8E5M2"), (23, "f8E4M3"), (24, "f8E4M3FN"), (25, "f8E5M2FNUZ"), (26, "f8E4M3FNUZ"),
    (27, "f8E4M3B11FNUZ"), (28, "f8E3M4"), (29, "f4E2M1FN"), (30, "f6E2M3FN"), (31, "f6E3M2FN"), (32, "f8E8M0FNU"),
    (33, "token"), (35, "mxi8"),
];

/// The types of the `quant` dialect.
#[derive(Clone, Copy, PartialEq, Eq, FromRepr)]
#[repr(u64)]
pub enum QuantCode {
    Any = 1,
    AnyWithExpressed,
    Calibrated,
    PerTensor,
    PerAxis,
    SubChannel,
}
