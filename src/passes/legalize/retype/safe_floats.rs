//! When a float type can become a narrower one: if every value stays the same, or else if it only
//! rounds on its way from floats to floats.

use foldhash::{HashMap, HashSet};

use super::safety::{Safety, Scope, is_idle_bound};
use crate::dialect::{Family, Module, Op, OpKind, Param, Value};
use crate::ir::{OpId, ValueId};
use crate::passes::analyses::{Interval, Ranges};
use crate::tensor::{ElementType, FloatFormat, Scalar};

/// The whole numbers up to here are exact in the float type `narrow`. The floats that enter wide
/// arithmetic are taken to be no larger: with no bound at all, not even their sum would be safe.
fn ordinary(narrow: ElementType) -> Interval {
    let bound = 2f64.powi(format(narrow).precision() as i32);
    Interval::new(-bound, bound)
}

pub fn largest(float: ElementType) -> f64 {
    format(float).largest()
}

/// Whether `narrow` has every value of the float type `other`. An `f16` lacks most of `bf16`'s.
pub fn is_held_by(other: ElementType, narrow: ElementType) -> bool {
    let ElementType::Float(other) = other else { return narrow.holds(other) };
    let narrow = format(narrow);
    other.precision() <= narrow.precision() && other.largest() <= narrow.largest()
}

fn format(float: ElementType) -> FloatFormat {
    let ElementType::Float(format) = float else { unreachable!("only floats are narrowed here") };
    format
}

pub struct FloatSafety {
    scope: Scope,
    /// The functions in which values may round.
    rounding: HashSet<OpId>,
    /// The casts that may bring in an integer which the narrow type does not hold.
    lossy_casts: HashSet<OpId>,
    /// The wide values that the narrow type may not hold.
    inexact: HashSet<ValueId>,
    /// Of each operand and result of the ops on the wide type, while ordinary numbers enter.
    ranges: HashMap<ValueId, Interval>,
}

impl FloatSafety {
    pub fn new(module: &Module, scope: Scope, rounding: HashSet<OpId>) -> Self {
        let lossy_casts = lossy_casts(module, scope);
        let (inexact, ranges) = Default::default();
        let mut safety = Self { scope, rounding, lossy_casts, inexact, ranges };
        safety.find_inexact_values(module);
        safety.ranges = safety.ordinary_ranges(module);
        safety
    }

    fn ordinary_ranges(&self, module: &Module) -> HashMap<ValueId, Interval> {
        let is_wide = |value: Value| self.scope.is_wide(value.ty());
        let enters = |value: Value| match value.op() {
            _ if !is_wide(value) => !value.is_constant(),
            // That of an ordinary number is taken to be one too.
            Some(op) if has_pole_at_zero(op) => {
                !self.has_inexact_operand(op) && !op.input(0).is_constant()
            }
            Some(op) => !self.scope.includes(op) || self.scope.is_handed_over(value),
            None => true,
        };
        let assumed = |value: Value| {
            (value.ty().is_float() && enters(value)).then_some(ordinary(self.scope.narrow))
        };
        let all = Ranges::of(module, |op| is_wide(op.result()), &assumed);
        let wide_ops = module.ops().filter(|op| op.operands().chain(op.results()).any(is_wide));
        let values = wide_ops.flat_map(|op| op.operands().chain(op.results()));
        values.map(|value| (value.id, all.get(value))).collect()
    }

    fn find_inexact_values(&mut self, module: &Module) {
        let mut hands_over_inexact = false;
        // What is handed over is exact until an op hands over something that is not.
        for _ in 0..2 {
            for op in module.ops() {
                for value in
                    op.operands().chain(op.results()).filter(|it| self.scope.is_wide(it.ty()))
                {
                    let is_exact = match value.op() {
                        _ if self.scope.is_handed_over(value) => !hands_over_inexact,
                        Some(producer) if producer.id == op.id => self.is_exact(op),
                        Some(_) => continue,
                        None => false,
                    };
                    if !is_exact {
                        self.inexact.insert(value.id);
                    }
                }
            }
            hands_over_inexact =
                module.ops().any(|op| hands_over(op) && self.has_inexact_operand(op));
            if !hands_over_inexact {
                return;
            }
        }
    }

    fn has_inexact_operand(&self, op: Op) -> bool {
        op.operands().any(|operand| self.inexact.contains(&operand.id))
    }

    /// Whether the narrow type holds each element of `op`'s wide result.
    fn is_exact(&self, op: Op) -> bool {
        use OpKind::*;
        let picks_an_operand = match op.kind() {
            // One whose data is not at hand is judged as it is converted.
            _ if op.family() == Family::Constant => {
                return op
                    .result()
                    .constant()
                    .is_none_or(|data| data.stored_scalars().all(|it| self.holds(it)));
            }
            Cast => {
                let source = op.input(0).ty();
                let is_too_precise = !self.scope.is_wide(source)
                    && source
                        .number()
                        .is_some_and(|it| it.is_float() && !is_held_by(it, self.scope.narrow));
                !is_too_precise && !self.lossy_casts.contains(&op.id)
            }
            Clamp => [Param::MinVal, Param::MaxVal]
                .iter()
                .all(|&bound| op.scalar(bound).is_some_and(|it| self.holds(it))),
            Abs | Ceil | Floor | Negate | Identity | TensorCast | Select => true,
            Maximum | Minimum | ReduceMax | ReduceMin | MaxPool2d => true,
            _ => op.family() == Family::Layout,
        };
        picks_an_operand && !self.has_inexact_operand(op)
    }

    fn holds(&self, number: Scalar) -> bool {
        let value = number.to_float();
        value.is_nan() || Scalar::from_float(self.scope.narrow, value).to_float() == value
    }

    fn is_narrowing_cast(&self, op: Op) -> bool {
        op.kind() == OpKind::Cast && op.ty().number() == Some(self.scope.narrow)
    }

    fn may_round(&self, op: Op) -> bool {
        op.ancestors().any(|outer| self.rounding.contains(&outer.id))
    }

    fn may_divide_by_zero(&self, op: Op) -> bool {
        let is_near_zero = |value: Value| {
            self.inexact.contains(&value.id)
                && self.ranges[&value.id].least_magnitude()
                    < format(self.scope.narrow).smallest_normal()
        };
        has_pole_at_zero(op) && self.scope.is_wide(op.ty()) && is_near_zero(op.input(0))
    }

    /// Whether its result leaves the narrow type's range on ordinary numbers, and goes on as a wide one.
    fn may_overflow(&self, op: Op) -> bool {
        let largest = largest(self.scope.narrow);
        let fits =
            |value: Value| self.ranges[&value.id].is_within(Interval::new(-largest, largest));
        let goes_on = |result: Value| result.users().any(|user| !self.is_narrowing_cast(user));
        op.operands().len() > 0
            && op.operands().filter(|it| it.ty().is_float()).all(fits)
            && op
                .results()
                .any(|result| self.scope.is_wide(result.ty()) && !fits(result) && goes_on(result))
    }
}

impl Safety for FloatSafety {
    fn check(&self, op: Op) -> Result<(), String> {
        let Scope { wide, narrow, .. } = self.scope;
        let is_inexact = |value: &Value| self.inexact.contains(&value.id);
        let leaves =
            op.kind() == OpKind::Cast && op.ty().is_float() && !self.scope.is_wide(op.ty());
        if leaves && self.has_inexact_operand(op) && reaches_step(op.result()) {
            return Err(format!(
                "an integer or a truth value is computed from its result, which rounding to {narrow} could change"
            ));
        }
        if op.family() == Family::Constant || op.kind() == OpKind::Dim || self.is_narrowing_cast(op)
        {
            return Ok(());
        }
        if !self.may_round(op) {
            let is_foreign = |value: &Value| value.op().is_none_or(|op| !self.scope.includes(op));
            if let Some(operand) = op.operands().filter(is_foreign).find(is_inexact) {
                return Err(self.scope.complaint_about(operand));
            }
            if op.results().any(|result| is_inexact(&result)) {
                return Err(format!("its result may need all the bits of {wide}"));
            }
        }
        if self.has_inexact_operand(op) && steps_with_its_operand(op) {
            return Err(format!(
                "rounding its operand to {narrow} could change its result, which is a whole number or a truth value"
            ));
        }
        if self.lossy_casts.contains(&op.id) {
            return Err(format!("{narrow} cannot hold every integer that it is given"));
        }
        if self.may_divide_by_zero(op) {
            return Err(format!(
                "its operand may round to zero in {narrow}, where its result is infinite"
            ));
        }
        if self.may_overflow(op) {
            return Err(format!("its result may overflow {narrow}"));
        }
        Ok(())
    }

    fn may_convert(&self, op: Op, number: Scalar) -> bool {
        let magnitude = number.to_float().abs();
        let narrow = format(self.scope.narrow);
        let is_normal = (narrow.smallest_normal()..=narrow.largest()).contains(&magnitude);
        // As a bound, it saturates. Only the largest wide float stays finite then, as a constant must.
        let is_no_bound = magnitude == largest(self.scope.wide)
            || op.kind() == OpKind::Clamp && magnitude > narrow.largest();
        self.holds(number)
            || self.may_round(op)
                && (is_normal || is_no_bound && is_idle_bound(op, number, self.scope))
    }
}

/// No assumption enters here, since the answer decides whether a value stays exact.
fn lossy_casts(module: &Module, scope: Scope) -> HashSet<OpId> {
    let casts_integers = |op: Op| {
        op.kind() == OpKind::Cast && scope.is_wide(op.ty()) && !op.input(0).ty().is_float()
    };
    let ranges = Ranges::of(module, casts_integers, &|_| None);
    let is_lossy =
        |op: &Op| casts_integers(*op) && !ranges.get(op.result()).is_within(ordinary(scope.narrow));
    module.ops().filter(is_lossy).map(|op| op.id).collect()
}

fn has_pole_at_zero(op: Op) -> bool {
    match op.kind() {
        OpKind::Log | OpKind::Reciprocal | OpKind::Rsqrt => true,
        OpKind::Pow => op.input(1).splat().is_none_or(|exponent| exponent.to_float() < 0.0),
        _ => false,
    }
}

/// Whether the least change of an operand may change its result by a whole step.
fn steps_with_its_operand(op: Op) -> bool {
    let gives_integers = op.results().any(|result| result.ty().is_integer());
    matches!(op.kind(), OpKind::Ceil | OpKind::Floor) || gives_integers && !hands_over(op)
}

/// Whether such an op reads `value`, or what casts and moves make of it.
fn reaches_step(value: Value) -> bool {
    let mut pending = vec![value];
    let mut seen = HashSet::default();
    while let Some(value) = pending.pop() {
        for user in value.users().filter(|user| seen.insert(user.id)) {
            if steps_with_its_operand(user) {
                return true;
            }
            if user.kind() == OpKind::Cast || user.family() == Family::Layout {
                pending.extend(user.results());
            }
        }
    }
    false
}

/// Whether its operands become the values of a signature, a region or a variable.
fn hands_over(op: Op) -> bool {
    use OpKind::*;
    op.def().is_terminator || matches!(op.kind(), Call | CondIf | WhileLoop | VariableWrite)
}
