//! On seeded random graphs, every pass converges, keeps them valid and keeps their results.
//!
//! `GRAPH_SEEDS=100..2000 cargo test --release --test random_graphs` tries other graphs.

mod builder;
mod control;
mod elementwise;
mod exported;
mod graph;
mod layout;
mod mutations;
mod passes;
#[path = "../support/mod.rs"]
mod support;
mod windows;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use builder::Flavor;
use graph::Mix;
use passes::{OPTIMIZER_RULES, OPTIMIZERS, PASSES, Pass, Promise};
use rayon::prelude::*;
use support::{Outcome, run};

const SEEDS: Range<u64> = 0..48;
/// Running a pass again may find more to do, but not for ever. `--cse` is the slowest: as in
/// mlir-opt, each run drops only the last op of a dead chain.
const MAX_REPEATS: usize = 40;
const LAX_TARGET: &str =
    "level=none profile=pro_int,pro_fp extension=dynamic,doubleround specification_version=1.0";
const RELEASES: [&str; 6] = ["17", "19", "20", "21", "22", "24"];

/// A graph that can be evaluated. Its files stay under `target/`, for whoever must debug it.
struct Case {
    folder: PathBuf,
    flavor: Flavor,
    release: &'static str,
    text: String,
    /// An `--arg` flag for each argument.
    arguments: Vec<String>,
    shapes: String,
    results: String,
}

impl Case {
    /// `None` if its result is unpredictable, as after a cast of NaN to an integer.
    fn new(seed: u64, mix: Mix) -> Option<Self> {
        let flavor = match seed % 8 {
            0 => Flavor::Legacy,
            1..4 => Flavor::Tame,
            _ => Flavor::Wild,
        };
        let graph = graph::generate(seed, flavor, mix);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("graph-{mix:?}-{seed}"));
        fs::create_dir_all(&folder).unwrap();
        let write_argument = |(index, bytes)| {
            let path = folder.join(format!("{index}.npy"));
            fs::write(&path, bytes).map(|()| format!("--arg={}", path.display())).unwrap()
        };
        let arguments = graph.arguments.iter().enumerate().map(write_argument).collect();

        let mut release = if flavor == Flavor::Legacy { "19" } else { "22" };
        let printed = run(&["--input-version", release], &graph.text);
        assert_eq!(printed.status, Some(0), "graph {seed} is not valid: {}", printed.stderr);
        let mut text = printed.stdout;
        // A third of the graphs start in another release, if that can express them.
        if let Some(&other) = RELEASES.get(seed as usize % 17)
            && let Outcome { status: Some(0), stdout, .. } =
                run(&["--input-version", release, "--output-version", other], &text)
        {
            (release, text) = (other, stdout);
        }
        fs::write(folder.join("graph.mlir"), &text).unwrap();

        let case = Self {
            folder,
            flavor,
            release,
            text,
            arguments,
            shapes: graph.shapes,
            results: String::new(),
        };
        let outcome = case.evaluate(release, &["--run=main"], &case.text);
        assert!(matches!(outcome.status, Some(0 | 1)), "graph {seed}: {}", outcome.stderr);
        (outcome.status == Some(0)).then_some(Self { results: outcome.stdout, ..case })
    }

    fn evaluate(&self, release: &str, flags: &[&str], text: &str) -> Outcome {
        let arguments: Vec<_> = self.arguments.iter().map(String::as_str).collect();
        run(&[&["--input-version", release], flags, &arguments].concat(), text)
    }

    /// Returns whether the pass showed its sign.
    fn check(&self, &Pass { flags, promise, sign, converges, .. }: &Pass) -> Result<bool, String> {
        let pass = flags.replace("SHAPES", &self.shapes);
        let flags: Vec<_> = pass.split(' ').map(|flag| flag.replace("LAX", LAX_TARGET)).collect();
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        let apply =
            |release, text| run(&[&["--input-version", release], &flags[..]].concat(), text);
        let target = pass.strip_prefix("--output-version=");
        let outcome = apply(self.release, self.text.clone());
        // An older release cannot say everything, but then the pass must refuse by itself.
        let may_refuse = target.is_some_and(|target| target < self.release)
            || self.release < "20" && outcome.stderr.contains("cannot express")
            || outcome.stderr.contains("cannot be narrowed safely");
        if may_refuse
            && outcome.status == Some(1)
            && !outcome.stderr.contains("this is the result of")
        {
            return Ok(false);
        }
        let mut text = output(outcome)?;
        let release = target.unwrap_or(self.release);
        if text == self.text {
            return Ok(false);
        }

        let shows_sign = text.matches(sign).count() != self.text.matches(sign).count();
        if promise == Promise::Exact {
            let results = output(self.evaluate(release, &["--run=main"], &text))?;
            if results != self.results {
                let (old, new) = self
                    .results
                    .lines()
                    .zip(results.lines())
                    .find(|(old, new)| old != new)
                    .unwrap_or_default();
                return Err(format!("a result was\n{old}\nand is now\n{new}"));
            }
        } else if self.flavor != Flavor::Wild {
            output(self.evaluate(
                release,
                &[&["--check-equivalence"], &flags[..]].concat(),
                &self.text,
            ))?;
        }

        for _ in 0..MAX_REPEATS {
            let again = output(apply(release, text.clone()))?;
            if again == text || !converges {
                return Ok(shows_sign);
            }
            text = again;
        }
        Err(format!("it still changes the graph after {MAX_REPEATS} more runs"))
    }
}

/// Returns whether the change showed in a result. Then `--compare` must have named its line.
fn check_mutant(case: &Case, seed: u64) -> Result<bool, String> {
    let Some((text, line)) = mutations::mutate(&case.text, &mut fastrand::Rng::with_seed(seed))
    else {
        return Ok(false);
    };
    let results = case.evaluate(case.release, &["--run=main"], &text);
    let without_signs_of_zero = |text: &str| text.replace("-0.000000e+00", "0.000000e+00");
    if results.status != Some(0)
        || without_signs_of_zero(&results.stdout) == without_signs_of_zero(&case.results)
    {
        return Ok(false);
    }
    let mutant = case.folder.join(format!("mutant-{seed}.mlir"));
    fs::write(&mutant, text).unwrap();
    let mutant = mutant.to_str().unwrap();
    for tolerance in ["--tolerance=0", "--tolerance=0.01"] {
        let outcome = case.evaluate(case.release, &["--compare", mutant, tolerance], &case.text);
        let points_to = |file: &str, note: &str| {
            outcome
                .stderr
                .lines()
                .any(|it| it.starts_with(&format!("{file}:{line}:")) && it.contains(note))
        };
        let is_named = outcome.status == Some(1)
            && points_to("<stdin>", "first op whose value differs")
            && points_to(mutant, "in the other model");
        let is_tolerated = tolerance != "--tolerance=0" && !outcome.stderr.contains("differs by");
        if !is_named && !is_tolerated {
            return Err(format!(
                "line {line} of {mutant} has changed, but with {tolerance}:\n{}",
                outcome.stderr
            ));
        }
    }
    Ok(true)
}

#[test]
fn a_comparison_names_the_op_or_the_constant_that_has_changed() {
    const MUTANTS: u64 = 6;
    let cases = cases(Mix::ToMutate);
    let mutants = cases
        .par_iter()
        .flat_map(|case| (0..MUTANTS).into_par_iter().map(move |seed| check_mutant(case, seed)));
    let verdicts: Vec<_> = mutants.collect();
    let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.clone().err()).collect();
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
    let named = verdicts.iter().filter(|verdict| **verdict == Ok(true)).count();
    println!("{named} of {} mutants changed a result", verdicts.len());
    assert!(3 * named >= verdicts.len(), "only {named} mutants changed a result");
}

fn output(outcome: Outcome) -> Result<String, String> {
    if outcome.status == Some(0) { Ok(outcome.stdout) } else { Err(outcome.stderr) }
}

fn seeds() -> Range<u64> {
    let Ok(text) = env::var("GRAPH_SEEDS") else { return SEEDS };
    let range =
        text.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.expect("GRAPH_SEEDS must be a range such as 100..200")
}

fn cases(mix: Mix) -> Vec<Case> {
    let cases: Vec<_> = seeds().into_par_iter().filter_map(|seed| Case::new(seed, mix)).collect();
    println!("{} of {} graphs can be evaluated", cases.len(), seeds().count());
    assert!(cases.len() * 100 >= seeds().count() * 75, "too few graphs can be evaluated");
    cases
}

#[test]
fn passes_keep_graphs_valid_and_keep_their_results() {
    check_passes(&cases(Mix::AllOps), PASSES);
}

#[test]
fn each_rule_of_the_optimizer_is_applied_and_keeps_results() {
    let cases = cases(Mix::Exported);
    check_passes(&cases, OPTIMIZERS);
    let rewrites = |case: &Case| {
        let flags =
            ["--tosa-optimize=reassociate", "--print-rewrites", "--input-version", case.release];
        run(&flags, &case.text).stderr
    };
    let log: String = cases.par_iter().map(rewrites).collect();
    assert!(!log.contains("which is the limit"), "{log}");
    for rule in OPTIMIZER_RULES {
        assert!(log.contains(&format!("applied {rule} ")), "no graph needs {rule}");
    }
}

fn check_passes(cases: &[Case], passes: &[Pass]) {
    let mut faults = Vec::new();
    for pass in passes {
        let flags = pass.flags;
        let verdicts: Vec<_> = cases.par_iter().map(|case| case.check(pass)).collect();
        let changed = verdicts.iter().filter(|verdict| **verdict != Ok(false)).count();
        println!("{changed:5} changed by {flags}");
        if changed * 100 < cases.len() * pass.percentage {
            faults.push(format!("{flags} changed only {changed} graphs"));
        }
        for (case, verdict) in cases.iter().zip(verdicts) {
            let release = case.release;
            let folder = case.folder.display();
            faults.extend(verdict.err().map(|why| {
                format!("tosa-opt --input-version={release} {flags} {folder}/graph.mlir\n{why}")
            }));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
}

/// A new pass must be put to the test, or be named here.
#[test]
fn every_pass_from_tosa_to_tosa_is_tried() {
    const OTHERS: [&str; 8] = [
        // The graphs are TOSA 1.0, so `check_ops.py rewrites` tries this one.
        "--tosa-downgrade-1-1-to-1-0",
        // It needs the names of values, so `lit/debug` tries it.
        "--tosa-extract",
        // It is the first step of `--tosa-set-input-shapes`.
        "--tosa-experimental-input-shape",
        "--tosa-to-",
        "--tosa-validate",
        "--tosa-attach-target",
        "--view-op-graph",
        "--print-op-stats",
    ];
    let help = run(&["--help"], "").success();
    let (_, passes) = help.split_once("\nPasses:").unwrap();
    let lines = passes.lines().map(str::trim).filter(|line| line.starts_with("--"));
    let names: Vec<_> = lines.filter_map(|line| line.split(['[', '=', ' ']).next()).collect();
    assert!(names.contains(&"--cse"), "{help}");
    for name in names {
        let is_tried = PASSES.iter().any(|pass| pass.flags.starts_with(name));
        assert!(
            is_tried || OTHERS.iter().any(|other| name.starts_with(other)),
            "{name} is missing"
        );
    }
}
