//! On seeded random graphs, every pass converges, keeps them valid and keeps their results, and
//! every rule is applied.
//!
//! `GRAPH_SEEDS=100..2000 cargo test --release --test random_graphs` tries other graphs.

// What is tried, and how it is judged.
mod case;
mod mixes;
mod mutants;
mod mutations;
mod passes;
mod rules;
mod trial;

// How a graph is made.
mod arguments;
mod builder;
mod graph;
mod numbers;
mod steps;

use std::collections::BTreeSet;

use case::{Case, cases};
use mixes::MIXES;
use numbers::{Element, literal, special_values};
use passes::Pass;
use rayon::prelude::*;
use trial::Trial;

const ELEMENTS: [Element; 8] = ["f16", "bf16", "f32", "f64", "i8", "i16", "i32", "i64"];

#[test]
fn every_rule_is_applied_and_passes_keep_their_promises() {
    let mut all_cases = Vec::new();
    let mut trials = Vec::new();
    let mut faults = Vec::new();
    for mix in MIXES {
        let cases = cases(mix);
        for pass in mix.passes {
            trials.extend(try_pass(pass, &cases, &mut faults));
        }
        all_cases.extend(cases);
    }
    faults.extend(untested_rules(&trials));
    faults.extend(uncaught_rules(&trials));
    faults.extend(missing_special_values(&all_cases));
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
}

fn try_pass(pass: &Pass, cases: &[Case], faults: &mut Vec<String>) -> Vec<Trial> {
    let verdicts: Vec<_> = cases.par_iter().map(|case| trial::run(case, pass)).collect();
    let mut trials = Vec::new();
    for (case, verdict) in cases.iter().zip(verdicts) {
        match verdict {
            Ok(trial) => trials.push(trial),
            Err(why) => faults.push(format!("{}\n{why}", pass.command(case))),
        }
    }
    let changed = trials.iter().filter(|trial| trial.shows_sign).count();
    println!("{changed:5} changed by {}", pass.flags);
    if changed * 100 < cases.len() * pass.percentage {
        faults.push(format!("{} changed only {changed} graphs", pass.flags));
    }
    trials
}

fn untested_rules(trials: &[Trial]) -> Vec<String> {
    let declared = rules::declared();
    let tested: Vec<_> = trials.iter().flat_map(|trial| &trial.tested_rules).copied().collect();
    let mut faults = Vec::new();
    for rule in &declared {
        let count = tested.iter().filter(|name| *name == rule).count();
        println!("{count:5} trials tested {rule}");
        if count == 0 {
            faults.push(format!("no graph tests {rule}: add a step that makes what it matches"));
        }
    }
    for rule in BTreeSet::from_iter(tested).into_iter().filter(|rule| !declared.contains(*rule)) {
        faults.push(format!("{rule} was applied, but rules.rs does not find it in the source"));
    }
    faults
}

/// Each rule of the grade "as mlir-opt" is wrong on some value. If the graphs did not show that,
/// they would also miss such a rule that is graded exact.
fn uncaught_rules(trials: &[Trial]) -> Vec<String> {
    let emulated: BTreeSet<_> = trials.iter().flat_map(|trial| &trial.emulated_rules).collect();
    let caught: BTreeSet<_> = trials.iter().flat_map(|trial| &trial.caught_rule).collect();
    let uncaught = emulated.difference(&caught);
    uncaught.map(|rule| format!("no graph shows that {rule} is not exact")).collect()
}

fn missing_special_values(cases: &[Case]) -> Vec<String> {
    let runs = cases.iter().flat_map(|case| &case.runs);
    let in_arguments: Vec<_> = runs.flat_map(|run| &run.arguments.numbers).collect();
    let in_constants: Vec<_> = cases.iter().flat_map(|case| &case.constants).collect();
    let mut faults = Vec::new();
    for (place, numbers) in [("argument", in_arguments), ("constant", in_constants)] {
        let present: BTreeSet<_> = numbers.iter().map(|(ty, it)| (*ty, it.to_bits())).collect();
        for element in ELEMENTS {
            for value in special_values(element) {
                if !present.contains(&(element, value.to_bits())) {
                    faults
                        .push(format!("no {place} holds {} : {element}", literal(value, element)));
                }
            }
        }
    }
    faults
}

/// A new pass must be put to the test, or be named here.
#[test]
fn every_pass_from_tosa_to_tosa_is_tried() {
    const OTHERS: [&str; 8] = [
        // It changes what the arguments mean, so `lit/quantized` tries it.
        "tosa-integer-io",
        // It needs the names of values, so `lit/debug` tries it.
        "tosa-extract",
        // It is the first step of `--tosa-set-input-shapes`.
        "tosa-experimental-input-shape",
        "tosa-to-",
        "tosa-validate",
        "tosa-attach-target",
        "view-op-graph",
        "print-op-stats",
    ];
    let passes: Vec<_> = MIXES.iter().flat_map(|mix| mix.passes).collect();
    for (name, _) in tosa_opt::Pass::all() {
        let is_tried = passes.iter().any(|pass| pass.flags.contains(&format!("--{name}")));
        let is_other = OTHERS.iter().any(|other| name.starts_with(other));
        assert!(is_tried || is_other, "{name} is missing");
    }
}

/// `scripts/check_npu_rules.py` takes these graphs to Arm's reference model and to Vela.
#[test]
#[ignore = "it writes the files that another check reads"]
fn save_graphs_for_the_npu_rules() {
    for case in cases(&mixes::SLOW_ON_NPU) {
        println!("saved {}", case.save());
    }
}
