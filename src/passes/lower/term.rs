//! Scalar arithmetic as Rust expressions: `(x - zero).max(0)` describes ops, and builds none yet.
//!
//! A term's type has the sign that TOSA gives it, which picks the op. The IR's integers have none.

use std::ops;

use crate::dialect::OpKind;
use crate::ir::ValueId;
use crate::tensor::{ElementType, Scalar};

/// A number that is at hand, and so can be used any number of times. Arithmetic on known numbers
/// takes no op, and each other use of one takes a constant.
#[derive(Clone, Copy, PartialEq)]
pub enum Val {
    Known(Scalar),
    Runtime(ValueId, ElementType),
}

pub enum Term {
    Val(Val),
    /// Takes the type of what it is combined with, or else is an index.
    Literal(i64),
    /// A literal that is a constant in the IR, so that even `x + 0` takes its ops.
    Spelled(i64),
    Unary(OpKind, Box<Term>),
    /// The right operand is converted to the type of the left one.
    Binary(Operator, Box<[Term; 2]>),
    Compare(Relation, Box<[Term; 2]>),
    Select(Box<[Term; 3]>),
    Convert(Box<Term>, ElementType),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Rem,
    Max,
    Min,
    Pow,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    /// This op, whatever the type.
    Just(OpKind),
}

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    Greater,
    GreaterEqual,
    // These also hold if either side is NaN.
    Unequal,
    NotLess,
    NotLessEqual,
    NeitherLessNorGreater,
    // These only ask whether either side is NaN.
    Ordered,
    Unordered,
}

impl Val {
    pub fn index(value: i64) -> Self {
        Self::int(ElementType::Index, value.into())
    }

    pub fn int(ty: ElementType, value: i128) -> Self {
        Self::Known(Scalar::from_int(ty, value))
    }

    pub fn float(ty: ElementType, value: f64) -> Self {
        Self::Known(Scalar::from_float(ty, value))
    }

    /// What no other value of `ty` is below, or above.
    pub fn extreme(ty: ElementType, is_highest: bool) -> Self {
        let limit =
            Scalar::from_float(ty, if is_highest { f64::INFINITY } else { f64::NEG_INFINITY });
        // A format without infinities has its largest number just below its NaN.
        Self::Known(Scalar::from_bits(ty, limit.bits() - u64::from(limit.to_float().is_nan())))
    }

    /// The same, but finite.
    pub fn finite_extreme(ty: ElementType, is_highest: bool) -> Self {
        match ty {
            ElementType::Float(format) if is_highest => Self::float(ty, format.largest()),
            ElementType::Float(format) => Self::float(ty, -format.largest()),
            _ => Self::extreme(ty, is_highest),
        }
    }

    pub fn ty(self) -> ElementType {
        match self {
            Self::Known(scalar) => scalar.ty(),
            Self::Runtime(_, ty) => ty,
        }
    }

    pub fn as_int(self) -> Option<i128> {
        if let Self::Known(scalar) = self { scalar.as_int() } else { None }
    }

    /// As the size of a dimension in a type.
    pub fn dim(self) -> Option<usize> {
        self.as_int()?.try_into().ok()
    }

    /// The same bits as a number of another type of the same width.
    pub fn read_as(self, ty: ElementType) -> Self {
        match self {
            Self::Known(scalar) => Self::Known(Scalar::from_bits(ty, scalar.bits())),
            Self::Runtime(id, _) => Self::Runtime(id, ty),
        }
    }

    pub fn unsigned(self) -> Self {
        self.read_as(ElementType::Unsigned(self.ty().bits() as u8))
    }

    pub fn is_nan(self) -> Term {
        self.compare(Relation::Unordered, self)
    }

    pub fn is_number(self) -> Term {
        self.compare(Relation::Ordered, self)
    }
}

/// The operations that Rust has no operator for.
pub trait Math: Into<Term> {
    fn binary(self, operator: Operator, other: impl Into<Term>) -> Term {
        Term::Binary(operator, Box::new([self.into(), other.into()]))
    }

    fn compare(self, relation: Relation, other: impl Into<Term>) -> Term {
        Term::Compare(relation, Box::new([self.into(), other.into()]))
    }

    fn apply(self, kind: OpKind) -> Term {
        Term::Unary(kind, Box::new(self.into()))
    }

    fn with(self, kind: OpKind, other: impl Into<Term>) -> Term {
        self.binary(Operator::Just(kind), other)
    }

    fn max(self, other: impl Into<Term>) -> Term {
        self.binary(Operator::Max, other)
    }

    fn min(self, other: impl Into<Term>) -> Term {
        self.binary(Operator::Min, other)
    }

    fn equals(self, other: impl Into<Term>) -> Term {
        self.compare(Relation::Equal, other)
    }

    fn exceeds(self, other: impl Into<Term>) -> Term {
        self.compare(Relation::Greater, other)
    }

    fn at_least(self, other: impl Into<Term>) -> Term {
        self.compare(Relation::GreaterEqual, other)
    }

    fn select(self, if_true: impl Into<Term>, if_false: impl Into<Term>) -> Term {
        Term::Select(Box::new([self.into(), if_true.into(), if_false.into()]))
    }

    /// Rounds to a float, and wraps to a narrower integer.
    fn to(self, ty: ElementType) -> Term {
        Term::Convert(Box::new(self.into()), ty)
    }
}

impl Math for Val {}
impl Math for Term {}

impl From<Val> for Term {
    fn from(value: Val) -> Self {
        Self::Val(value)
    }
}

impl From<i64> for Term {
    fn from(value: i64) -> Self {
        Self::Literal(value)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Into<Term>> ops::$name<T> for Val {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                self.binary(Operator::$name, other)
            }
        }

        impl<T: Into<Term>> ops::$name<T> for Term {
            type Output = Term;

            fn $method(self, other: T) -> Term {
                self.binary(Operator::$name, other)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div, Rem rem, BitAnd bitand, BitOr bitor, BitXor bitxor, Shl shl, Shr shr);

/// The type that the IR holds a `ty` in.
pub fn signless(ty: ElementType) -> ElementType {
    match ty {
        ElementType::Signed(bits) | ElementType::Unsigned(bits) => ElementType::Signless(bits),
        _ => ty,
    }
}

/// `f32` for a narrower float, whose intermediate results would lose too much.
pub fn at_least_f32(ty: ElementType) -> ElementType {
    if ty.is_float() && ty.bits() < 32 { ElementType::F32 } else { ty }
}

pub fn is_never_negative(ty: ElementType) -> bool {
    ty.is_unsigned() || ty == ElementType::I1
}
