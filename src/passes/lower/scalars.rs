//! Turns terms into arith and math ops. What is known already is computed here instead.

use super::builder::{Lowering, attrs};
use super::term::{Math, Operator, Relation, Term, Val, is_never_negative, signless};
use crate::dialect::OpKind::{self, *};
use crate::dialect::{FLOAT_PREDICATES, INTEGER_PREDICATES, conversion};
use crate::ir::{Attr, Attrs, Elements, Type, ValueId};
use crate::tensor::{ElementType, Scalar, Tensor};

impl Operator {
    fn kind(self, ty: ElementType) -> OpKind {
        let [float, signed, unsigned] = match self {
            Self::Add => [ArithAddF, ArithAddI, ArithAddI],
            Self::Sub => [ArithSubF, ArithSubI, ArithSubI],
            Self::Mul => [ArithMulF, ArithMulI, ArithMulI],
            Self::Div => [ArithDivF, ArithDivSi, ArithDivUi],
            Self::FloorDiv => [ArithFloorDivSi, ArithFloorDivSi, ArithDivUi],
            Self::Rem => [ArithRemF, ArithRemSi, ArithRemUi],
            Self::Max => [ArithMaximumF, ArithMaxSi, ArithMaxUi],
            Self::Min => [ArithMinimumF, ArithMinSi, ArithMinUi],
            Self::Pow => [MathPowF; 3],
            Self::BitAnd => [ArithAndI; 3],
            Self::BitOr => [ArithOrI; 3],
            Self::BitXor => [ArithXorI; 3],
            Self::Shl => [ArithShlI; 3],
            Self::Shr => [ArithShrSi, ArithShrSi, ArithShrUi],
            Self::Just(kind) => [kind; 3],
        };
        if ty.is_float() {
            float
        } else if is_never_negative(ty) {
            unsigned
        } else {
            signed
        }
    }

    /// Enough integer folding that static sizes stay static, and a zero point of 0 costs nothing.
    fn fold(self, left: Val, right: Val) -> Option<Val> {
        let value = match (self, left.as_int(), right.as_int()) {
            (Self::Add | Self::Sub | Self::Shl | Self::Shr, _, Some(0))
            | (Self::Mul | Self::Div | Self::FloorDiv, _, Some(1)) => return Some(left),
            (Self::Add, Some(0), _) | (Self::Mul, Some(1), _) => return Some(right),
            (Self::Rem, _, Some(1)) | (Self::Mul, Some(0), _) | (Self::Mul, _, Some(0)) => 0,
            (Self::Add, Some(a), Some(b)) => a + b,
            (Self::Sub, Some(a), Some(b)) => a - b,
            (Self::Mul, Some(a), Some(b)) => a.checked_mul(b)?,
            (Self::Div, Some(a), Some(b)) => a.checked_div(b)?,
            (Self::Max, Some(a), Some(b)) => a.max(b),
            (Self::Min, Some(a), Some(b)) => a.min(b),
            _ => return None,
        };
        Some(Val::int(left.ty(), value))
    }
}

impl Relation {
    fn predicate(self, ty: ElementType) -> Attr {
        let [float, signed, unsigned] = match self {
            Self::Equal => ["oeq", "eq", "eq"],
            Self::Greater => ["ogt", "sgt", "ugt"],
            Self::GreaterEqual => ["oge", "sge", "uge"],
            Self::Unequal => ["une", "ne", "ne"],
            Self::NotLess => ["uge", "sge", "uge"],
            Self::NeitherLessNorGreater => ["ueq", "eq", "eq"],
            Self::NotLessEqual => ["ugt", "sgt", "ugt"],
            Self::Ordered => ["ord", "eq", "eq"],
            Self::Unordered => ["uno", "ne", "ne"],
        };
        let (cases, name) = match ty {
            ElementType::Float(_) => (FLOAT_PREDICATES, float),
            _ => (INTEGER_PREDICATES, if is_never_negative(ty) { unsigned } else { signed }),
        };
        let index = cases.iter().position(|&case| case == name).expect("arith has this predicate");
        Attr::int(ElementType::I64, index as i64)
    }
}

impl Lowering<'_> {
    pub fn emit(&mut self, term: impl Into<Term>) -> Val {
        match term.into() {
            Term::Val(value) => value,
            Term::Literal(value) => Val::index(value),
            Term::Spelled(value) => self.index(value),
            Term::Unary(kind, operand) => {
                let operand = self.emit(*operand);
                self.scalar_op(kind, &[operand], operand.ty(), Attrs::default())
            }
            Term::Binary(operator, operands) => {
                let [left, right] = self.alike(*operands);
                operator.fold(left, right).unwrap_or_else(|| {
                    let kind = operator.kind(left.ty());
                    self.scalar_op(kind, &[left, right], left.ty(), Attrs::default())
                })
            }
            Term::Compare(relation, operands) => {
                let operands = self.alike(*operands);
                let ty = operands[0].ty();
                let kind = if ty.is_float() { ArithCmpF } else { ArithCmpI };
                let predicate = attrs([("predicate", relation.predicate(ty))]);
                self.scalar_op(kind, &operands, ElementType::I1, predicate)
            }
            Term::Select(operands) => {
                let [condition, if_true, if_false] = *operands;
                let condition = self.emit(condition);
                let [a, b] = self.alike([if_true, if_false]);
                self.scalar_op(ArithSelect, &[condition, a, b], a.ty(), Attrs::default())
            }
            Term::Convert(operand, ty) => self.emit_as(*operand, ty),
        }
    }

    pub fn emit_as(&mut self, term: impl Into<Term>, ty: ElementType) -> Val {
        let value = match term.into() {
            Term::Literal(value) => return Val::int(ty, value.into()),
            Term::Spelled(value) => return self.int(ty, value.into()),
            term => self.emit(term),
        };
        match (value, conversion(value.ty(), ty)) {
            _ if value.ty() == ty => value,
            _ if let Some(integer) = value.as_int() => Val::int(ty, integer),
            (Val::Known(float), _) => Val::float(ty, float.to_float()),
            (_, Some(ArithSiToFp)) if value.ty() == ElementType::Index => {
                self.emit(value.to(ElementType::I64).to(ty))
            }
            (_, Some(kind)) => self.scalar_op(kind, &[value], ty, Attrs::default()),
            // No op converts between two floats of one width.
            (_, None) if ty.is_float() => {
                let wide = self.emit_as(value, ElementType::F32);
                self.emit_as(wide, ty)
            }
            (_, None) => value.read_as(ty),
        }
    }

    fn alike(&mut self, [left, right]: [Term; 2]) -> [Val; 2] {
        if let Term::Literal(_) | Term::Spelled(_) = left {
            let right = self.emit(right);
            return [self.emit_as(left, right.ty()), right];
        }
        let left = self.emit(left);
        [left, self.emit_as(right, left.ty())]
    }

    /// A conversion by just this op.
    pub fn convert_by(&mut self, kind: OpKind, value: Val, ty: ElementType) -> Val {
        self.scalar_op(kind, &[value], ty, Attrs::default())
    }

    /// The nearest integer between two bounds.
    pub fn clamp(&mut self, value: Val, [low, high]: [Val; 2]) -> Val {
        let raised = self.emit(low.max(value));
        self.emit(high.min(raised))
    }

    /// The nearest value of the integer type `to`.
    pub fn saturate(&mut self, value: Val, to: ElementType) -> Val {
        let (least, most) = value.ty().range().into_inner();
        let (low, high) = to.range().into_inner();
        let bounds = [low.max(least), high.min(most)].map(|bound| self.int(value.ty(), bound));
        let clamped = self.clamp(value, bounds);
        self.emit_as(clamped, to)
    }

    fn scalar_op(&mut self, kind: OpKind, operands: &[Val], ty: ElementType, attrs: Attrs) -> Val {
        let operands = self.ids(operands);
        Val::Runtime(self.value(kind, &operands, &self.scalar_type(ty), attrs), ty)
    }

    pub fn scalar_type(&self, ty: ElementType) -> Type {
        self.lanes
            .as_ref()
            .map_or_else(|| signless(ty).into(), |lanes| lanes.with_element(signless(ty)))
    }

    pub fn ids(&mut self, values: &[Val]) -> Vec<ValueId> {
        values.iter().map(|&value| self.id(value)).collect()
    }

    /// The IR's value for a number, in a type that arith takes. A known one becomes a constant here.
    pub fn id(&mut self, value: Val) -> ValueId {
        let ty = self.scalar_type(value.ty());
        let scalar = match value {
            Val::Runtime(id, _) => return self.reinterpret(id, &ty),
            Val::Known(scalar) => Scalar::from_bits(signless(scalar.ty()), scalar.bits()),
        };
        let attr = ty.static_shape().map_or(Attr::Number(scalar), |shape| {
            Elements { ty: ty.clone(), ..Elements::dense(Tensor::splat(scalar, &shape)) }.into()
        });
        self.value(ArithConstant, &[], &ty, attrs([("value", attr)]))
    }

    /// Gives a known number its constant now, for all its later uses.
    pub fn spell(&mut self, value: Val) -> Val {
        Val::Runtime(self.id(value), value.ty())
    }

    pub fn index(&mut self, value: i64) -> Val {
        self.spell(Val::index(value))
    }

    pub fn int(&mut self, ty: ElementType, value: i128) -> Val {
        self.spell(Val::int(ty, value))
    }

    pub fn float(&mut self, ty: ElementType, value: f64) -> Val {
        self.spell(Val::float(ty, value))
    }

    /// An element of a tensor as a number.
    pub fn load(&self, element: ValueId) -> Val {
        Val::Runtime(element, self.number(element))
    }

    /// Undoes [`Self::load`], after converting the number if need be.
    pub fn store(&mut self, term: impl Into<Term>, element: &Type) -> ValueId {
        let value = self.emit_as(term, element.storage().expect("the driver checked the types"));
        let id = if let Val::Runtime(id, _) = value { id } else { self.id(value) };
        self.reinterpret(id, element)
    }

    pub fn reinterpret(&mut self, value: ValueId, ty: &Type) -> ValueId {
        let earlier = self.module.value(value).producer(UnrealizedCast);
        let source = earlier
            .filter(|cast| cast.operands().len() == 1 && cast.results().len() == 1)
            .map(|cast| cast.input(0).id);
        let fitting = [value].into_iter().chain(source).find(|&id| self.ty(id) == *ty);
        fitting.unwrap_or_else(|| self.value(UnrealizedCast, &[value], ty, Attrs::default()))
    }
}
