//! Which sets of arguments a check tries, and in which order.

use fastrand::Rng;

use super::argument::Argument;
use super::landmarks::{LARGEST_THRESHOLD, Landmarks};
use super::samples::Draw;
use super::sizes::Sizes;
use crate::dialect::{Op, OpKind, Param};
use crate::tensor::Scalar;

const MAX_THRESHOLDS: usize = 16;
/// With fewer elements, a random argument may well lack one sign.
const SMALL: usize = 16;
/// All combinations of this many signs are tried.
const MAX_SIGNS: usize = 8;
/// The most sets of any one kind.
const MAX_ROUNDS: usize = 1 << 10;

/// A draw, and how a check treats it.
pub struct Step {
    pub draw: Draw,
    /// Whether it aims at an edge, where a right model may round differently.
    pub is_probe: bool,
    /// Whether it is tried however long the functions take to run.
    pub is_required: bool,
}

impl Step {
    fn ordinary(draw: Draw, is_required: bool) -> Self {
        Self { draw, is_probe: false, is_required }
    }

    pub fn probe(draw: Draw, is_required: bool) -> Self {
        Self { draw, is_probe: true, is_required }
    }
}

/// The sets of one kind. They are made only when they are tried.
type Series<'a> = Box<dyn Iterator<Item = Draw> + 'a>;

pub struct Plan {
    pub arguments: Vec<Argument>,
    /// Of both functions, and of those that they call.
    thresholds: Vec<f64>,
    /// Whether one function compares with a constant that the other does not.
    have_thresholds_changed: bool,
    /// The sets with NaN, infinity or zeros that give a fair verdict.
    pub special: Vec<Step>,
}

impl Plan {
    pub fn new(functions: [Op; 2], landmarks: [&[Landmarks]; 2], thresholds: Vec<f64>) -> Self {
        let types = functions.map(|function| function.signature().0);
        let argument =
            |index| Argument::new(types.map(|it| &it[index]), landmarks.map(|it| &it[index]));
        let [ours, theirs] = functions.map(|function| self::thresholds(ops_in(function)));
        Self {
            arguments: (0..types[0].len()).map(argument).collect(),
            thresholds,
            special: Vec::new(),
            have_thresholds_changed: ours.len() != theirs.len()
                || ours.iter().any(|it| !theirs.contains(it)),
        }
    }

    pub fn has_spans(&self) -> bool {
        self.arguments.iter().any(|argument| !argument.spans.is_empty())
    }

    fn has_integers(&self) -> bool {
        self.arguments.iter().map(Argument::element).any(|it| !it.is_float() && it.bits() > 1)
    }

    /// The sets that come first, and that are all that a large model gets.
    pub fn usual(&self) -> Vec<Step> {
        let mut steps = vec![Step::ordinary(Draw::Between(-1.0..=1.0, -128..=255), true)];
        if self.arguments.is_empty() {
            return steps;
        }
        if self.has_spans() {
            steps.push(Step::probe(Draw::Sweep { argument: 0, span: 0, round: 0 }, true));
        }
        // For logarithms and roots, and for integers that are indices, shifts or divisors.
        steps.push(Step::ordinary(Draw::Between(0.05..=2.0, 0..=7), !self.has_spans()));
        if self.has_integers() {
            steps.push(Step::ordinary(Draw::Between(-1.0..=1.0, i128::MIN..=i128::MAX), true));
        }
        let has_candidates = self.arguments.iter().any(|it| !it.candidates.is_empty());
        if has_candidates {
            steps.push(Step::probe(Draw::Candidates { round: 0 }, true));
        }
        if !self.thresholds.is_empty() {
            let is_required = !has_candidates && !self.has_spans();
            steps.push(Step::probe(Draw::Around(self.thresholds.clone()), is_required));
        }
        // Behind a convolution, only large arguments reach a bound such as that of a ReLU6.
        if self.have_thresholds_changed {
            steps.push(Step::probe(Draw::Between(-1000.0..=1000.0, -128..=255), true));
        }
        steps
    }

    /// The sets that are tried for as long as a function is undefined, or a part of it unseen.
    pub fn spare(&self) -> Vec<Step> {
        if self.arguments.is_empty() {
            return Vec::new();
        }
        let mut draws = vec![
            Draw::Between(0.25..=1.0, 1..=3),
            Draw::Between(0.25..=1.0, 0..=1),
            Draw::Between(0.25..=1.0, 0..=0),
            Draw::Between(-2.0..=-0.05, -8..=-1),
            Draw::Between(2.0..=100.0, 8..=100),
            Draw::Between(0.25..=1.0, 2..=7),
            Draw::All(1.0, 0),
            Draw::All(0.0, 0),
        ];
        for &threshold in &self.thresholds {
            draws.extend([1, -1, 0].map(|steps| Draw::All(threshold, steps)));
        }
        draws.into_iter().map(|draw| Step::ordinary(draw, true)).collect()
    }

    /// The sets that follow while there is time. The kinds take turns, so that each gets some.
    pub fn probes(&self, sizes: Sizes) -> impl Iterator<Item = Step> {
        let arguments = self.arguments.iter().enumerate();
        let counts: Vec<usize> =
            arguments.map(|(index, it)| sizes.shape(index, it).iter().product()).collect();
        // However large the model, two small arguments take their signs in all four combinations.
        let required = match counts.iter().filter(|&&count| count < SMALL).count() {
            0 => 0,
            1 => 2,
            _ => 4,
        };
        let mut signs = signs(&counts);
        let first: Vec<_> = signs.by_ref().take(required).collect();

        let mut all = vec![signs, self.ranges(&counts), self.candidates(&counts)];
        all.extend(self.levels());
        all.extend(self.sweeps(&counts));
        let rounds = std::iter::from_fn(move || {
            let round: Vec<_> = all.iter_mut().filter_map(Iterator::next).collect();
            Some(round).filter(|round| !round.is_empty())
        });
        let optional = rounds.flatten().map(|draw| Step::probe(draw, false));
        first.into_iter().map(|draw| Step::probe(draw, true)).chain(optional)
    }

    /// Masks, and numbers of other sizes than the usual ones.
    fn ranges(&self, counts: &[usize]) -> Series<'_> {
        let mut draws = vec![
            Draw::Mask,
            Draw::Between(-16.0..=16.0, -16..=16),
            Draw::Between(-1e-3..=1e-3, -2..=2),
            Draw::Between(-1.0..=1.0, -128..=255),
        ];
        if self.has_integers() {
            draws.extend(
                [10, 15, 20, 25].map(|bits| Draw::Between(-1.0..=1.0, -(1 << bits)..=1 << bits)),
            );
        }
        let repeats = if counts.iter().any(|&count| count < SMALL) { 16 } else { 1 };
        let count = repeats * draws.len();
        Box::new(draws.into_iter().cycle().take(count))
    }

    fn candidates(&self, counts: &[usize]) -> Series<'_> {
        let rounds = self.arguments.iter().zip(counts).map(|(argument, &count)| {
            let mixes = if (2..SMALL).contains(&count) { 8 } else { 1 };
            mixes * argument.candidates.len().div_ceil(count.max(1))
        });
        Box::new((1..=rounds.max().unwrap_or(0)).map(|round| Draw::Candidates { round }))
    }

    /// All arguments go through their levels side by side, and then in each combination.
    fn levels(&self) -> [Series<'_>; 2] {
        let levels: Vec<_> = self.arguments.iter().map(Argument::levels).collect();
        let longest = levels.iter().map(Vec::len).max().unwrap_or(0);
        let side_by_side = levels.clone();
        let side_by_side = (0..longest).map(move |turn| {
            Draw::Levels(side_by_side.iter().map(|it| it[turn % it.len()]).collect())
        });

        let combinations = match levels.len() {
            0 | 1 => 0,
            _ => levels.iter().map(Vec::len).fold(1, usize::saturating_mul),
        };
        let mut random = Rng::with_seed(0);
        let combined = (0..combinations.min(MAX_ROUNDS)).map(move |mut turn| {
            let mut chosen = Vec::new();
            for own in &levels {
                // There may be too many to count through.
                let digit =
                    if combinations > MAX_ROUNDS { random.usize(..own.len()) } else { turn };
                chosen.push(own[digit % own.len()]);
                turn /= own.len();
            }
            Draw::Levels(chosen)
        });
        [Box::new(side_by_side), Box::new(combined)]
    }

    fn sweeps(&self, counts: &[usize]) -> Vec<Series<'_>> {
        let mut sweeps: Vec<Series> = Vec::new();
        for (argument, own) in self.arguments.iter().enumerate() {
            for (span, numbers) in own.spans.iter().enumerate() {
                let rounds = numbers.count.div_ceil(counts[argument].max(1)).clamp(2, MAX_ROUNDS);
                sweeps.push(Box::new((0..rounds).map(move |round| Draw::Sweep {
                    argument,
                    span,
                    round,
                })));
            }
        }
        // The usual sets had the first round of every first span.
        sweeps.first_mut().map(Iterator::next);
        sweeps
    }
}

/// The combinations of signs and truth values, for arguments of so many elements. If there are few
/// in all, each element has a sign of its own, and otherwise each argument.
fn signs(counts: &[usize]) -> Series<'static> {
    let elementwise = counts.iter().map(|&count| if count <= MAX_SIGNS { count.max(1) } else { 1 });
    let mut widths: Vec<_> = elementwise.collect();
    if widths.iter().sum::<usize>() > MAX_SIGNS {
        widths.fill(1);
    }
    // The signs of small arguments change fastest.
    let mut order: Vec<_> = (0..counts.len()).collect();
    order.sort_by_key(|&index| counts[index]);

    let total: usize = widths.iter().sum();
    let last = (1usize << total.min(MAX_SIGNS)) - 1;
    let mut random = Rng::with_seed(0);
    Box::new([0, last].into_iter().chain(1..last).map(move |pattern| {
        let mut signs = vec![Vec::new(); widths.len()];
        let owners = order.iter().flat_map(|&index| std::iter::repeat_n(index, widths[index]));
        for (bit, owner) in owners.enumerate() {
            let is_counted = bit < MAX_SIGNS || pattern == 0 || pattern == last;
            signs[owner].push(if is_counted {
                pattern >> (bit % MAX_SIGNS) & 1 == 1
            } else {
                random.bool()
            });
        }
        Draw::Signs(signs)
    }))
}

pub fn ops_in<'m>(function: Op<'m>) -> impl Iterator<Item = Op<'m>> {
    let module = function.module;
    module.descendants(function.id).into_iter().map(|op| module.op(op))
}

/// The constants that `ops` compare with, whether or not they can be traced back to an argument.
pub fn thresholds<'m>(ops: impl Iterator<Item = Op<'m>>) -> Vec<f64> {
    use OpKind::*;
    let constants_of = |op: Op| -> Vec<f64> {
        match (op.kind(), op.results().next().and_then(|it| it.ty().storage())) {
            (Equal | Greater | GreaterEqual | Maximum | Minimum, _) => {
                let constants = op.inputs().filter_map(|input| input.uncast().constant());
                let first = constants.flat_map(|it| it.stored_scalars().take(MAX_THRESHOLDS / 4));
                first.map(Scalar::to_float).collect()
            }
            (Clamp, _) => {
                let bounds =
                    [Param::MinVal, Param::MaxVal].into_iter().filter_map(|it| op.scalar(it));
                bounds.map(Scalar::to_float).collect()
            }
            // Wider integers are out of an ordinary model's reach.
            (Cast, Some(to))
                if op.input(0).ty().is_float() && !to.is_float() && to.bits() <= 16 =>
            {
                vec![*to.range().start() as f64, *to.range().end() as f64]
            }
            _ => Vec::new(),
        }
    };
    let mut found = Vec::new();
    for number in ops.flat_map(constants_of) {
        if found.len() < MAX_THRESHOLDS
            && number.abs() < LARGEST_THRESHOLD
            && !found.contains(&number)
        {
            found.push(number);
        }
    }
    found
}
