//! The constants that absorb some steps, and the patch that changes them.

use std::collections::BTreeMap;

use super::accuracy::{format_of, harmless_offset, keeps_digits};
use super::numbers::{Numbers, data_of, joint_shape};
use super::scaling::check_range;
use super::step::Step;
use crate::dialect::{Expr, NewOp, Op, OpKind, Value};
use crate::eval;
use crate::ir::ValueId;
use crate::passes::context::{Room, growth};
use crate::rewrite::{Edit, Patch, Rewriter, Rule, SMALL_RESULT};
use crate::tensor::{FloatFormat, Tensor, Workspace};

/// A search gives up after this many ops.
pub const MAX_VISITED_OPS: usize = 64;

/// An operand that is a constant.
pub struct Stored<'m> {
    user: Op<'m>,
    index: usize,
    format: FloatFormat,
    pub data: Tensor,
}

impl<'m> Stored<'m> {
    /// It looks through the cast that widens the weight of an `f16` model.
    pub fn operand(user: Op<'m>, index: usize) -> Option<Self> {
        let value = user.input(index);
        if let Some(cast) = value.producer(OpKind::Cast).filter(|_| value.users().len() == 1) {
            return Self::direct(cast, 0);
        }
        Self::direct(user, index)
    }

    fn direct(user: Op<'m>, index: usize) -> Option<Self> {
        let value = user.input(index);
        Some(Self { user, index, format: format_of(value)?, data: data_of(value)? })
    }

    fn value(&self) -> Value<'m> {
        self.user.input(self.index)
    }

    /// Whether its data goes away if it is replaced.
    pub fn is_exclusive(&self) -> bool {
        let value = self.value();
        value.is_constant() && value.users().len() == 1 && value.has_own_data()
    }

    fn freed_bytes(&self) -> usize {
        if self.is_exclusive() { self.data.stored_bytes() } else { 0 }
    }
}

/// What becomes of a constant.
pub enum Update {
    Scale(Numbers),
    /// Adds an offset that the model applied before the constant.
    EarlierOffset(Numbers),
    /// Adds one that it applied after it.
    LaterOffset(Numbers),
    /// Makes it a list of these numbers.
    Replace(Vec<f64>),
}

struct Change<'m> {
    stored: Stored<'m>,
    update: Update,
    /// The constant's data in the rank of the update's numbers.
    old: Tensor,
    added_bytes: usize,
}

pub struct Changes<'m> {
    /// The op that the journal names.
    subject: Op<'m>,
    /// That of the numbers that move. No constant of fewer digits may take them up.
    format: FloatFormat,
    constants: Vec<Change<'m>>,
    /// The ops that go away, each with the value that takes its place.
    pub dropped: Vec<(Op<'m>, ValueId)>,
    /// A product that gets an `add` of these numbers after it.
    pub new_bias: Option<(Op<'m>, Numbers)>,
}

/// A patch, and what it does to the size of the module.
pub struct Plan {
    patch: Patch,
    added_bytes: usize,
    freed_bytes: usize,
    old_constants: Vec<ValueId>,
}

impl<'m> Changes<'m> {
    pub fn new(subject: Op<'m>, format: FloatFormat) -> Self {
        Self { subject, format, constants: Vec::new(), dropped: Vec::new(), new_bias: None }
    }

    /// For constants that take up one step.
    pub fn dropping(step: &Step<'m>) -> Self {
        Self { dropped: vec![(step.op, step.input.id)], ..Self::new(step.op, step.format) }
    }

    pub fn count(&self) -> usize {
        self.constants.len()
    }

    /// Forgets all but the first `count`, after a search has failed on one of its ways.
    pub fn truncate(&mut self, count: usize) {
        self.constants.truncate(count);
    }

    pub fn is_precise_enough(&self, stored: &Stored) -> bool {
        stored.format.precision() >= self.format.precision()
    }

    /// Fails if the constant has too few digits, or if a large one would grow or be held twice.
    pub fn push(&mut self, stored: Stored<'m>, update: Update) -> Option<()> {
        let numbers = update.numbers();
        let rank = numbers.tensor().shape().len();
        let ty = stored.value().ty().raised_to(rank);
        let old = stored.data.reshaped(&ty.static_shape().filter(|shape| shape.len() == rank)?);
        let shape = joint_shape(&old, numbers.tensor());
        let stays_splat = old.as_splat().is_some() && numbers.uniform().is_some();
        let count = shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size))?;
        let added_bytes = old.element_type().stored_bytes(count, stays_splat);

        let is_affordable = added_bytes
            <= SMALL_RESULT.max(stored.freed_bytes()).max(numbers.tensor().stored_bytes());
        // The result of a cast has the shape of its input.
        let keeps_types = stored.user.kind() != OpKind::Cast || shape == stored.data.shape();
        let is_same = |other: &Change| {
            (other.stored.user.id, other.stored.index) == (stored.user.id, stored.index)
        };
        let is_first = !self.constants.iter().any(is_same);
        if !(is_affordable && keeps_types && is_first && self.is_precise_enough(&stored)) {
            return None;
        }
        self.constants.push(Change { stored, update, old, added_bytes });
        Some(())
    }

    /// Computes the new constants, if the allowance has room for them.
    pub fn plan(self, room: &mut Room) -> Result<Plan, &'static str> {
        let added_bytes = self.constants.iter().map(|change| change.added_bytes).sum();
        let of_dropped =
            |&(op, _): &(Op<'m>, _)| (0..2).filter_map(move |index| Stored::direct(op, index));
        let dropped: Vec<_> = self.dropped.iter().flat_map(of_dropped).collect();
        let old = || self.constants.iter().map(|change| &change.stored).chain(&dropped);
        let freed_bytes = old().map(Stored::freed_bytes).sum();
        if growth(added_bytes, freed_bytes) > room.left(self.subject.module) {
            return Err("the module's allowance for growth is used up");
        }

        let mut operands = BTreeMap::new();
        for change in &self.constants {
            let Stored { user, index, .. } = change.stored;
            let of_user: &mut Vec<_> = operands
                .entry(user.id)
                .or_insert_with(|| user.operands().map(Expr::from).collect());
            of_user[index] = Expr::constant(change.compute()?, user.input(index).ty());
        }
        let mut patch = Patch::new(self.subject);
        if let Some((product, offsets)) = &self.new_bias {
            patch.edit(product.id, Edit::replace(with_bias(*product, offsets)?));
        }
        for (user, operands) in operands {
            patch.edit(user, Edit::Amend(operands, self.subject.module.op(user).attrs().clone()));
        }
        for &(op, replacement) in &self.dropped {
            patch.edit(op.id, Edit::replace(replacement));
        }
        let old_constants = old().map(|stored| stored.value().id).collect();
        Ok(Plan { patch, added_bytes, freed_bytes, old_constants })
    }
}

impl Plan {
    pub fn apply(self, rule: Rule, rewriter: &mut Rewriter, room: &mut Room) {
        if rewriter.apply(rule, self.patch).is_ok() {
            room.record(self.added_bytes, self.freed_bytes);
            // Frees the old weight before the next one is scaled.
            self.old_constants.into_iter().for_each(|value| rewriter.erase_if_dead(value));
        }
    }
}

impl Update {
    fn numbers(&self) -> Numbers {
        match self {
            Self::Scale(numbers) | Self::EarlierOffset(numbers) | Self::LaterOffset(numbers) => {
                numbers.clone()
            }
            Self::Replace(list) => Numbers::along(list, 0, 1),
        }
    }
}

const TOO_LARGE: &str = "a constant is too large";
const NOT_FINITE: &str = "an offset would not be finite";

fn with_bias(product: Op, offsets: &Numbers) -> Result<NewOp, &'static str> {
    let ty = product.ty();
    let workspace = &product.module.workspace;
    let bias =
        ty.number().and_then(|element| eval::convert(workspace, offsets.tensor(), element).ok());
    let bias = bias.filter(|bias| largest(bias).is_finite()).ok_or(NOT_FINITE)?;
    Ok(NewOp::new(OpKind::Add, [NewOp::like(product).into(), Expr::constant(bias, ty)], ty))
}

/// The largest absolute value, or NaN if there is one.
fn largest(numbers: &Tensor) -> f64 {
    Numbers::new(numbers.clone()).magnitudes()[1]
}

impl Change<'_> {
    fn workspace(&self) -> &Workspace {
        &self.stored.user.module.workspace
    }

    fn compute(&self) -> Result<Tensor, &'static str> {
        let old = &self.old;
        let new = match &self.update {
            Update::Scale(factors) => self.scaled(factors.tensor())?,
            Update::EarlierOffset(offsets) => self.sum(offsets.tensor(), old)?,
            Update::LaterOffset(offsets) => self.sum(old, offsets.tensor())?,
            Update::Replace(list) => {
                let bias = Tensor::from_lanes(old.element_type(), &[list.len()], list);
                Some(bias).filter(|bias| largest(bias).is_finite()).ok_or(NOT_FINITE)?
            }
        };
        // A convolution's sum is stored before it gets its bias, which may be what kept it in range.
        let is_bias = self.stored.user.is_convolution() && self.stored.index == 2;
        if is_bias && largest(&new) > harmless_offset(self.stored.format).max(largest(old)) {
            return Err("a sum could overflow before it gets its bias");
        }
        Ok(new.stored_in(self.workspace()))
    }

    fn scaled(&self, factors: &Tensor) -> Result<Tensor, &'static str> {
        let shape = joint_shape(&self.old, factors);
        let workspace = self.workspace();
        let old = eval::broadcast(workspace, &self.old, &shape).map_err(|_| TOO_LARGE)?;
        let new = eval::multiply(workspace, &old, factors).map_err(|_| TOO_LARGE)?;
        // No sum hides a subnormal factor behind its normal neighbours, so each is a channel of its own.
        let is_factor = self.stored.user.kind() == OpKind::Mul;
        let channels = if is_factor { &shape } else { factors.shape() };
        let factors = eval::broadcast(workspace, factors, channels).map_err(|_| TOO_LARGE)?;
        check_range(workspace, self.stored.format, &old, &new, &factors).map(|()| new)
    }

    fn sum(&self, earlier: &Tensor, later: &Tensor) -> Result<Tensor, &'static str> {
        let shape = joint_shape(earlier, later);
        let sum = eval::combine(
            self.workspace(),
            [earlier, later],
            self.old.element_type(),
            &shape,
            |a, b| a + b,
        );
        let sum = sum.map_err(|_| TOO_LARGE)?;
        if !largest(&sum).is_finite() {
            return Err(NOT_FINITE);
        }
        if !keeps_digits(self.workspace(), earlier, later, self.stored.format) {
            return Err("an offset would lose its digits beside a far larger one");
        }
        Ok(sum)
    }
}
