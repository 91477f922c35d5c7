//! When `i64` can become `i32` without changing a result: if every value fits, whatever the
//! arguments are, or else ends only as an index.

use foldhash::{HashMap, HashSet};

use super::safety::{Safety, Scope, is_idle_bound};
use crate::dialect::{Family, Module, Op, OpKind, Param, Value};
use crate::ir::ValueId;
use crate::passes::analyses::{Interval, Ranges};
use crate::tensor::{ElementType, Scalar};

const NARROW: Interval = Interval::new(i32::MIN as f64, i32::MAX as f64);

pub struct IntegerSafety {
    scope: Scope,
    /// Of each wide value.
    ranges: HashMap<ValueId, Interval>,
    /// The values that end only as indices, by way of sums and products.
    indices: HashSet<ValueId>,
    /// Those among them that get there unchanged.
    plain_indices: HashSet<ValueId>,
}

impl IntegerSafety {
    pub fn new(module: &Module, scope: Scope) -> Self {
        let assumed = |value: Value| match value.op() {
            // One that does not fit is refused as it is converted.
            Some(op) if op.family() == Family::Constant && scope.is_wide(value.ty()) => {
                let data = value.constant();
                Some(data.map_or(NARROW, |data| Interval::of_data(&data).clamped_to(NARROW)))
            }
            _ if scope.is_handed_over(value) => Some(loop_counter(value).unwrap_or(NARROW)),
            _ => None,
        };
        let all = Ranges::of(module, |op| scope.is_wide(op.ty()), &assumed);
        let mut ranges = HashMap::default();
        for value in module.ops().flat_map(|op| op.operands().chain(op.results())) {
            if scope.is_wide(value.ty()) {
                ranges.entry(value.id).or_insert_with(|| all.get(value));
            }
        }
        let indices = index_arithmetic(module, |_| true);
        let plain_indices = index_arithmetic(module, |user| !is_arithmetic(user));
        Self { scope, ranges, indices, plain_indices }
    }

    fn range(&self, value: Value) -> Interval {
        self.ranges.get(&value.id).copied().unwrap_or(NARROW)
    }

    /// Some ops depend on the width itself.
    fn depends_on_width(&self, op: Op) -> bool {
        use OpKind::*;
        let may_be_negative = || self.range(op.input(0)).low < 0.0;
        let shifts_far = || self.range(op.input(1)).high >= 32.0;
        match op.kind() {
            Clz => true,
            Cast => {
                op.flag(Param::InputUnsigned)
                    && self.scope.is_wide(op.input(0).ty())
                    && may_be_negative()
            }
            LogicalRightShift => may_be_negative() || shifts_far(),
            ArithmeticRightShift | LogicalLeftShift => shifts_far(),
            _ => false,
        }
    }
}

impl Safety for IntegerSafety {
    fn check(&self, op: Op) -> Result<(), String> {
        let fits = |value: Value| self.range(value).is_within(NARROW);
        // A narrowed op's result has been checked there.
        let is_foreign = |value: &Value| value.op().is_none_or(|op| !self.scope.includes(op));
        for operand in op.operands().filter(is_foreign) {
            if !fits(operand) && !truncates(op) && !needs_low_bits(op, operand, &self.indices) {
                return Err(self.scope.complaint_about(operand));
            }
        }
        if self.depends_on_width(op) {
            return Err("it gives another result on 32 bits, even for values that fit".into());
        }
        let is_excused = |result: Value| {
            self.indices.contains(&result.id) && wraps_around(op)
                || self.plain_indices.contains(&result.id)
        };
        match op.results().find(|&result| !fits(result) && !is_excused(result)) {
            Some(result) => {
                Err(format!("its result may need {} bits", bits_for(self.range(result))))
            }
            None => Ok(()),
        }
    }

    fn may_convert(&self, op: Op, number: Scalar) -> bool {
        NARROW.low <= number.to_float() && number.to_float() <= NARROW.high
            || is_idle_bound(op, number, self.scope)
    }
}

/// How many bits a range takes, with its sign.
fn bits_for(range: Interval) -> f64 {
    libm::log2((range.high + 1.0).max(-range.low)).ceil() + 1.0
}

/// The body of a loop runs only while its condition holds. So after `limit > i`, `i + 1` fits.
fn loop_counter(argument: Value) -> Option<Interval> {
    let repeat = argument.owner().filter(|op| op.kind() == OpKind::WhileLoop)?;
    let module = repeat.module;
    let [condition, body] = [repeat.body(0)?, repeat.body(1)?];
    let position = module.argument_index(body, argument.id)?;
    let tested = module.value(*module.arguments(condition).get(position)?);
    let mut verdict = module.op(module.last_op(condition)?).operands().next()?;
    while let Some(reshape) = verdict.producer(OpKind::Reshape) {
        verdict = reshape.input(0);
    }
    let test =
        verdict.op().filter(|op| matches!(op.kind(), OpKind::Greater | OpKind::GreaterEqual))?;
    let gap = if test.kind() == OpKind::Greater { 1.0 } else { 0.0 };
    let limit = |index| test.input(index).splat().map(Scalar::to_float);
    let range = if test.input(1) == tested {
        Interval::new(NARROW.low, limit(0).unwrap_or(NARROW.high) - gap)
    } else if test.input(0) == tested {
        Interval::new(limit(1).unwrap_or(NARROW.low) + gap, NARROW.high)
    } else {
        return None;
    };
    Some(range.clamped_to(NARROW))
}

/// The values that end only as indices. A valid index fits, so their low 32 bits are all that counts.
fn index_arithmetic(module: &Module, may_pass: impl Fn(Op) -> bool) -> HashSet<ValueId> {
    let mut indices = HashSet::default();
    let ops: Vec<_> = module.ops().collect();
    for result in ops.iter().rev().flat_map(|op| op.results()) {
        if result.ty().is_integer()
            && !result.is_unused()
            && result.users().all(|user| may_pass(user) && needs_low_bits(user, result, &indices))
        {
            indices.insert(result.id);
        }
    }
    indices
}

/// Whether `user` takes `value` as an index, or computes one from it in a way that the high bits
/// do not change. A division or a comparison is no such way.
fn needs_low_bits(user: Op, value: Value, indices: &HashSet<ValueId>) -> bool {
    use OpKind::*;
    let is_only_input =
        |index| user.operands().enumerate().all(|(at, it)| it != value || at == index);
    let passes_low_bits = match user.kind() {
        Gather | RowGather | Scatter if is_only_input(1) => return true,
        Add | Sub | Negate | ReduceSum | Identity | TensorCast => true,
        Mul => user.int(Param::Shift) == Some(0),
        Select => user.input(0) != value,
        Cast => {
            matches!(user.ty().number(), Some(ElementType::I32 | ElementType::I64))
                && !user.flag(Param::InputUnsigned)
        }
        _ => user.family() == Family::Layout,
    };
    passes_low_bits && indices.contains(&user.result().id)
}

fn is_arithmetic(op: Op) -> bool {
    use OpKind::*;
    matches!(op.kind(), Add | Sub | Negate | ReduceSum | Mul)
}

/// Whether a result that is too large keeps its low bits. A cast from floats saturates instead.
fn wraps_around(op: Op) -> bool {
    let only_picks = matches!(op.kind(), OpKind::Select | OpKind::Identity | OpKind::TensorCast);
    let casts_integers = op.kind() == OpKind::Cast && op.input(0).ty().is_integer();
    is_arithmetic(op) || only_picks || casts_integers || op.family() == Family::Layout
}

/// Whether it is a cast that keeps at most the low 32 bits anyway.
fn truncates(op: Op) -> bool {
    op.kind() == OpKind::Cast && matches!(op.ty().number(), Some(ElementType::Signless(2..=32)))
}
