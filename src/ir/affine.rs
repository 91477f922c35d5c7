//! Affine maps and integer sets.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<AffineExpr>,
    /// For an integer set, whether each result is `== 0` rather than `>= 0`.
    pub equalities: Option<Vec<bool>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Binary(AffineOperator, Box<AffineExpr>, Box<AffineExpr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum AffineOperator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "*")]
    Mul,
    FloorDiv,
    CeilDiv,
    Mod,
}

use AffineExpr::{Binary, Constant, Dim, Symbol};
use AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};

impl AffineMap {
    pub fn new(dims: usize, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dims, symbols: 0, results: results.into_iter().collect(), equalities: None }
    }

    /// The map whose results are some of its `dims` dimensions.
    pub fn picking(dims: usize, picked: impl IntoIterator<Item = usize>) -> Self {
        Self::new(dims, picked.into_iter().map(Dim))
    }

    pub fn is_identity(&self) -> bool {
        self.equalities.is_none() && self.results.iter().cloned().eq((0..self.dims).map(Dim))
    }
}

impl From<AffineMap> for super::Attr {
    fn from(map: AffineMap) -> Self {
        Self::Affine(map.into())
    }
}

impl AffineExpr {
    /// Folds constants, moves them to the right and joins like terms, as MLIR does while it reads.
    pub fn binary(operator: AffineOperator, left: Self, right: Self) -> Self {
        let commutes = matches!(operator, Add | Mul);
        if let (&Constant(a), &Constant(b)) = (&left, &right)
            && let Some(value) = operator.apply(a, b)
        {
            return Constant(value);
        }
        match (operator, left, right) {
            (_, left, right) if commutes && left.precedence() < right.precedence() => {
                Self::binary(operator, right, left)
            }
            (Add, x, Constant(0)) | (Mul | FloorDiv | CeilDiv, x, Constant(1)) => x,
            (Mul, _, Constant(0)) | (Mod, _, Constant(1)) => Constant(0),
            (Add, ref x, ref y)
                if let ((term, a), (other, b)) = (x.scaled(), y.scaled())
                    && term == other
                    && let Some(both) = a.checked_add(b) =>
            {
                Self::binary(Mul, term.clone(), Constant(both))
            }
            (FloorDiv | CeilDiv | Mod, ref x, Constant(divisor @ 1..))
                if let (term, factor) = x.scaled()
                    && factor % divisor == 0 =>
            {
                let quotient = if operator == Mod { 0 } else { factor / divisor };
                Self::binary(Mul, term.clone(), Constant(quotient))
            }
            (_, Binary(inner, x, a), b) if commutes && inner == operator && a.precedence() == 0 => {
                match (&*a, &b) {
                    (&Constant(a), &Constant(b)) if let Some(both) = operator.apply(a, b) => {
                        Self::binary(operator, *x, Constant(both))
                    }
                    _ => Binary(operator, Self::binary(operator, *x, b).into(), a),
                }
            }
            (_, left, right) => Binary(operator, left.into(), right.into()),
        }
    }

    /// `self` as a term times a constant.
    fn scaled(&self) -> (&Self, i64) {
        match self {
            Binary(Mul, term, factor) if let Constant(factor) = **factor => (term, factor),
            _ => (self, 1),
        }
    }

    pub fn depth(&self) -> usize {
        if let Binary(_, left, right) = self { 1 + left.depth().max(right.depth()) } else { 0 }
    }

    pub fn negated(self) -> Self {
        Self::binary(Mul, self, Constant(-1))
    }

    /// Who stands further left in a sum or product: dimensions, then symbols, then constants.
    fn precedence(&self) -> u8 {
        match self {
            Constant(_) => 0,
            Symbol(_) => 1,
            Dim(_) => 2,
            Binary(_, left, right) => left.precedence().max(right.precedence()).max(1),
        }
    }

    /// Writes `self`, in parentheses if it has an operator.
    fn tight(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Binary(..) => write!(f, "({self})"),
            _ => write!(f, "{self}"),
        })
    }
}

impl AffineOperator {
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Add => a.checked_add(b),
            Mul => a.checked_mul(b),
            _ if b < 1 => None,
            FloorDiv => Some(a.div_euclid(b)),
            CeilDiv => Some(a.div_euclid(b) + i64::from(a % b != 0)),
            Mod => Some(a.rem_euclid(b)),
        }
    }
}

impl fmt::Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Dim(index) => write!(f, "d{index}"),
            Symbol(index) => write!(f, "s{index}"),
            Constant(value) => write!(f, "{value}"),
            Binary(Mul, x, factor) if **factor == Constant(-1) => write!(f, "-{}", x.tight()),
            Binary(Add, left, right) => match &**right {
                &Constant(value) if value < 0 => write!(f, "{left} - {}", value.unsigned_abs()),
                Binary(Mul, x, factor) if let Constant(factor @ ..0) = **factor => {
                    match (&**x, factor) {
                        (Binary(Add, ..), -1) => write!(f, "{left} - ({x})"),
                        (_, -1) => write!(f, "{left} - {x}"),
                        _ => write!(f, "{left} - {} * {}", x.tight(), factor.unsigned_abs()),
                    }
                }
                _ => write!(f, "{left} + {right}"),
            },
            Binary(operator, left, right) => {
                write!(f, "{} {operator} {}", left.tight(), right.tight())
            }
        }
    }
}

impl fmt::Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |letter, count| {
            (0..count).map(|i| format!("{letter}{i}")).collect::<Vec<_>>().join(", ")
        };
        let mut results: Vec<_> = self.results.iter().map(ToString::to_string).collect();
        for (result, &is_equality) in results.iter_mut().zip(self.equalities.iter().flatten()) {
            result.push_str(if is_equality { " == 0" } else { " >= 0" });
        }
        let (kind, arrow) = if self.equalities.is_some() { ("set", ":") } else { ("map", "->") };
        write!(f, "affine_{kind}<({})", names('d', self.dims))?;
        if self.symbols > 0 {
            write!(f, "[{}]", names('s', self.symbols))?;
        }
        write!(f, " {arrow} ({})>", results.join(", "))
    }
}
