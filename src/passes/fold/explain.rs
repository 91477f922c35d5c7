//! Why each constant op is still there, for `--report`.

use foldhash::{HashMap, HashSet};

use super::single::Folder;
use super::{PASS, subgraphs};
use crate::dialect::{Family, Module, Op, Value};
use crate::ir::OpId;
use crate::passes::Pass;
use crate::passes::common::candidate::{Reason, is_computation};

/// What the first rule makes of an op.
enum Decision {
    Foldable,
    Declined(Reason),
    /// An operand is the result of another op that stays.
    Waiting,
}

/// Each op that depends on constants alone, why it stays, and what would fold it.
/// `passes` are those that have run.
pub fn explain(module: &Module, passes: &[Pass]) -> Vec<(OpId, String)> {
    let default = Pass::of(&PASS, "");
    let options =
        &passes.iter().rfind(|pass| pass.def.name == PASS.name).unwrap_or(&default).options;
    let mut folder = Folder::new(options);
    let mut stayed = constant_ops(module, &mut folder);
    let groups = subgraphs::find_evaluable(module, &mut folder);
    for (op, decision) in &mut stayed {
        if let Some(reason) = folder.failed.get(&op.id) {
            *decision = Decision::Declined(reason.clone());
        }
    }

    let growth: HashMap<_, _> =
        groups.iter().flat_map(|group| group.ops.iter().map(|&op| (op, group.growth()))).collect();
    let line = |(op, decision): (Op, Decision)| {
        let as_group = growth.get(&op.id).map(|&bytes| {
            match (bytes > folder.max_growth, options.flag("subgraphs")) {
                (true, true) => format!("max-growth={bytes}"),
                (true, false) => format!("subgraphs=true max-growth={bytes}"),
                (false, _) => "subgraphs=true".to_owned(),
            }
        });
        let (why, option) = match decision {
            Decision::Foldable => return (op.id, format!("it can be folded; run --{}", PASS.name)),
            Decision::Waiting => {
                ("it uses the result of a constant op that stays".to_owned(), as_group)
            }
            Decision::Declined(reason) => {
                let option = match reason {
                    Reason::Growth { bytes } => Some(format!("max-growth={bytes}")),
                    Reason::SharedOperand if op.family() == Family::Reduction => {
                        Some("aggressive-reduce-constant".into())
                    }
                    Reason::SharedOperand => as_group,
                    Reason::Quantized | Reason::Evaluation(_) => None,
                };
                (reason.to_string(), option)
            }
        };
        (op.id, format!("{why}; {} would fold it", option.as_deref().unwrap_or("no option")))
    };
    stayed.into_iter().map(line).collect()
}

fn constant_ops<'m>(module: &'m Module, folder: &mut Folder) -> Vec<(Op<'m>, Decision)> {
    let (mut ids, mut found) = (HashSet::default(), Vec::new());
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
