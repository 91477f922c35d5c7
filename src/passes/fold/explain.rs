//! Why each constant op is still there, for the report.

use foldhash::{HashMap, HashSet};

use super::groups::{self, Group};
use super::single::Folder;
use super::subgraphs;
use crate::diagnostic::{Sentence, Setting};
use crate::dialect::{Family, Module, Op, Value};
use crate::ir::OpId;
use crate::passes::analyses::candidate::{Reason, is_computation};
use crate::passes::context::{Context, Room};
use crate::rewrite::SMALL_RESULT;

/// What the first rule makes of an op.
enum Decision {
    Foldable,
    Declined(Reason),
    /// An operand is the result of another op that stays.
    Waiting,
}

/// An op that depends on constants alone, and is still there.
pub struct Leftover {
    pub op: OpId,
    pub reason: String,
    /// The pass or the options that would fold it.
    pub remedy: Option<Sentence>,
}

/// `context` is that of the passes that have run.
pub fn explain(module: &Module, context: &Context) -> Vec<Leftover> {
    let options = context.last_fold;
    let allowance = &mut context.allowance.clone();
    let room = Room { allowance, max_growth: options.max_growth, splats: context.policy.splats };
    let mut folder = Folder::new(module, options, room, context.policy.emulates());
    let decisions = constant_ops(module, &mut folder);
    let groups = evaluable_groups(module, &mut folder);
    let group_of: HashMap<_, _> =
        groups.iter().flat_map(|group| group.ops.iter().map(move |&op| (op, group))).collect();
    let mut adviser =
        Adviser { module, folder, earlier_growth: 0, advised_groups: HashMap::default() };

    let leftover = |(op, decision): (Op, Decision)| {
        let decision =
            adviser.folder.kept.get(&op.id).cloned().map_or(decision, Decision::Declined);
        let group = group_of.get(&op.id).copied();
        let (reason, remedy) = match decision {
            Decision::Foldable => ("it can be folded".into(), Some(the_pass_itself())),
            Decision::Waiting => (
                "it uses the result of a constant op that stays".into(),
                group.map(|group| adviser.for_group(group).into()),
            ),
            Decision::Declined(reason) => (reason.to_string(), adviser.for_op(op, &reason, group)),
        };
        Leftover { op: op.id, reason, remedy }
    };
    decisions.into_iter().map(leftover).collect()
}

fn the_pass_itself() -> Sentence {
    Sentence::new("{}", [Setting::Passes("tosa-layerwise-constant-fold")])
}

/// Works out the options that would fold each op, in the order of the text.
struct Adviser<'a> {
    module: &'a Module,
    folder: Folder<'a>,
    /// What the ops so far would add. Given a wider allowance, they would draw on it first.
    earlier_growth: usize,
    /// By a group's first op.
    advised_groups: HashMap<OpId, String>,
}

impl Adviser<'_> {
    fn for_op(&mut self, op: Op, reason: &Reason, group: Option<&Group>) -> Option<Sentence> {
        match *reason {
            Reason::Growth { bytes } => {
                Some(format!("max-growth={}", self.shortfall(bytes).max(bytes)).into())
            }
            Reason::Allowance { bytes } => {
                Some(format!("max-growth={}", self.shortfall(bytes)).into())
            }
            Reason::SharedOperand if op.family() == Family::Reduction => {
                Some("aggressive-reduce-constant".to_owned().into())
            }
            Reason::SharedOperand => group.map(|group| self.for_group(group).into()),
            Reason::IntegerWeight
            | Reason::FloatWeight
            | Reason::BlockScaledWeight
            | Reason::WideningRescale => Some(the_pass_itself()),
            Reason::Quantized | Reason::Emulation | Reason::Evaluation(_) => None,
        }
    }

    fn for_group(&mut self, group: &Group) -> String {
        if let Some(known) = self.advised_groups.get(&group.ops[0]) {
            return known.clone();
        }
        let growth = group.added.saturating_sub(group.freed);
        let may_draw = group.added <= SMALL_RESULT && !group.shares_an_input;
        let needed = self.shortfall(growth).max(if may_draw { 0 } else { growth });
        let options = self.folder.options;
        let advice = match (needed > options.max_growth, options.folds_groups) {
            (true, true) => format!("max-growth={needed}"),
            (true, false) => format!("subgraphs=true max-growth={needed}"),
            (false, _) => "subgraphs=true".to_owned(),
        };
        self.advised_groups.insert(group.ops[0], advice.clone());
        advice
    }

    fn shortfall(&mut self, growth: usize) -> usize {
        self.earlier_growth = self.earlier_growth.saturating_add(growth);
        self.folder.room.allowance.shortfall(self.module, self.earlier_growth)
    }
}

/// The groups that are left once the ops that fail in those of an acceptable size are set aside.
fn evaluable_groups(module: &Module, folder: &mut Folder) -> Vec<Group> {
    for group in groups::find(module, folder) {
        if subgraphs::check_size(module, &group, folder).is_ok() {
            subgraphs::evaluate(module, &group, folder);
        }
    }
    groups::find(module, folder)
}

fn constant_ops<'m>(module: &'m Module, folder: &mut Folder) -> Vec<(Op<'m>, Decision)> {
    let mut ids = HashSet::default();
    let mut found = Vec::new();
    for op in module.ops() {
        let is_known =
            |value: Value| value.is_constant() || value.op().is_some_and(|op| ids.contains(&op.id));
        if !op.operands().map(Value::uncast).all(is_known) || !is_computation(op) {
            continue;
        }
        let decision = match folder.decide(op) {
            Some(Ok(_)) => Decision::Foldable,
            Some(Err(reason)) => Decision::Declined(reason),
            None if module[op.id].regions().is_empty() => Decision::Waiting,
            None => continue,
        };
        ids.insert(op.id);
        found.push((op, decision));
    }
    found
}
