//! What an op table can say about the type of an operand or a result.

#[derive(Clone, Copy, Debug)]
pub struct TypeRule {
    pub holds: Holds,
    pub rank: Rank,
    /// Whether it stands for any number of values. Only the last in a list may.
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Any type at all, tensor or not.
    Anything,
    /// A `!tosa.shape`.
    Shape,
    /// An integer, or a vector or tensor of them.
    IntegerLike,
    // The rest are tensors.
    Numbers,
    Floats,
    Bools,
    /// `i32`, and from LLVM 22 on `i64`.
    Indices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Any,
    /// Or unranked.
    Exactly(usize),
    /// From LLVM 21 on, not rank 0.
    Positive,
}

pub const ANYTHING: TypeRule = TypeRule::of(Holds::Anything);
pub const SHAPE: TypeRule = TypeRule::of(Holds::Shape);
pub const INTEGER_LIKE: TypeRule = TypeRule::of(Holds::IntegerLike);
pub const TENSOR: TypeRule = TypeRule::of(Holds::Numbers);
pub const FLOATS: TypeRule = TypeRule::of(Holds::Floats);
pub const BOOLS: TypeRule = TypeRule::of(Holds::Bools);
pub const INDICES: TypeRule = TypeRule::of(Holds::Indices);
/// A tensor with at least one dimension.
pub const ARRAY: TypeRule = TypeRule { rank: Rank::Positive, ..TENSOR };
pub const RANK1: TypeRule = TENSOR.rank(1);
pub const RANK2: TypeRule = TENSOR.rank(2);
pub const RANK3: TypeRule = TENSOR.rank(3);
pub const RANK4: TypeRule = TENSOR.rank(4);
pub const RANK5: TypeRule = TENSOR.rank(5);

impl TypeRule {
    pub const fn of(holds: Holds) -> Self {
        Self { holds, rank: Rank::Any, is_variadic: false }
    }

    pub const fn rank(self, rank: usize) -> Self {
        Self { rank: Rank::Exactly(rank), ..self }
    }

    pub const fn many(self) -> Self {
        Self { is_variadic: true, ..self }
    }
}
