//! Runs one pass on one graph, and holds it to its promise.

use std::collections::BTreeMap;

use tosa_opt::{Error, Grade, Model, Pipeline, PrintOptions, Release, Tensor};

use crate::arguments::Kind;
use crate::builder::Flavor;
use crate::case::{Case, FILE_NAME, Run, evaluate};
use crate::passes::{Pass, Promise};

/// Running a pass again may find more to do, but not for ever. `--cse` is the slowest: as in
/// mlir-opt, each run drops only the last op of a dead chain.
const MAX_REPEATS: usize = 40;

type Rules = BTreeMap<&'static str, Grade>;

/// What a pass has done to a graph, within its promise.
#[derive(Default)]
pub struct Trial {
    pub shows_sign: bool,
    /// The rules that were applied, and whose results were then compared.
    pub tested_rules: Vec<&'static str>,
    /// The one rule that is not exact, if there was only one and it changed a result.
    pub caught_rule: Option<&'static str>,
    /// Those that were applied and have the grade "as mlir-opt".
    pub emulated_rules: Vec<&'static str>,
}

/// How the results of a graph and of its rewritten form compare, bit for bit.
#[derive(Default)]
struct Comparison {
    equal_runs: usize,
    first_difference: Option<String>,
}

pub fn run(case: &Case, pass: &Pass) -> Result<Trial, String> {
    let pipeline = pass.pipeline(&case.shapes);
    let (text, release, rules) = match apply(pass, &pipeline, &case.model) {
        Ok(applied) => applied,
        Err(error) if is_fair_refusal(case, pass, &error) => return Ok(Trial::default()),
        Err(error) => return Err(error),
    };
    if text == case.text {
        return Ok(Trial::default());
    }
    let model = read(&text, release)?;

    let inexact = rules_where(&rules, |grade| grade != Grade::Exact);
    if pass.promise == Promise::Exact && !inexact.is_empty() {
        return Err(format!("it applied {inexact:?}, which are not exact"));
    }
    let must_keep_bits = inexact.is_empty() && pass.promise != Promise::Close;
    let comparison = compare_bits(case, &model);
    if !must_keep_bits {
        check_closeness(case, &pipeline, &model)?;
    } else if let Some(difference) = &comparison.first_difference {
        return Err(format!("{difference}\nafter {:?}", rules.keys()));
    }
    if pass.converges {
        check_convergence(pass, &pipeline, text.clone(), model)?;
    }

    let mut trial = Trial {
        shows_sign: text.matches(pass.sign).count() != case.text.matches(pass.sign).count(),
        emulated_rules: rules_where(&rules, |grade| grade == Grade::AsMlirOpt),
        ..Trial::default()
    };
    // An exact rule is put to the test only where every bit had to stay.
    if comparison.equal_runs > 0 {
        trial.tested_rules = rules_where(&rules, |grade| must_keep_bits || grade != Grade::Exact);
    }
    if let ([only], Some(_)) = (&inexact[..], comparison.first_difference) {
        trial.caught_rule = Some(only);
    }
    Ok(trial)
}

fn rules_where(rules: &Rules, test: impl Fn(Grade) -> bool) -> Vec<&'static str> {
    rules.iter().filter(|(_, grade)| test(**grade)).map(|(name, _)| *name).collect()
}

/// Returns the text that the pass prints, its release, and the rules that were applied.
fn apply(
    pass: &Pass,
    pipeline: &Pipeline,
    model: &Model,
) -> Result<(String, Release, Rules), String> {
    let mut rules = Rules::new();
    let mut warnings = Vec::new();
    let result = pipeline.run(model.clone(), |log, _| {
        for rewrite in log.rewrites.iter().filter(|rewrite| rewrite.refusal.is_none()) {
            // A decomposition is exact on integers only.
            let grade = rules.entry(rewrite.rule).or_insert(rewrite.grade);
            *grade = rewrite.grade.max(*grade);
        }
        warnings.extend(log.warnings);
    });
    let model = result.map_err(|error| error.to_string())?;
    if let Some(warning) = warnings.iter().find(|it| it.text.contains("which is the limit")) {
        return Err(warning.to_string());
    }
    let mut options = PrintOptions::default();
    options.locations = pass.prints_locations();
    let mut text = Vec::new();
    model.write_with(options, &mut text).unwrap();
    Ok((String::from_utf8(text).unwrap(), model.release(), rules))
}

fn read(text: &str, release: Release) -> Result<Model, String> {
    Model::parse(FILE_NAME, text, Some(release))
        .map_err(|error| format!("its output does not read back: {error}"))
}

/// A pass must refuse by itself, and not leave that to the verifier after it.
fn is_fair_refusal(case: &Case, pass: &Pass, error: &str) -> bool {
    let release = case.model.release();
    let has_reason = pass.may_refuse
        || pass.output_version().is_some_and(|target| target < release)
        || release <= Release::Llvm20 && error.contains("cannot express");
    has_reason && !error.contains("this is the result of") && !error.contains("which is the limit")
}

fn compare_bits(case: &Case, model: &Model) -> Comparison {
    let mut comparison = Comparison::default();
    for (index, run) in case.runs.iter().enumerate().filter(|(_, run)| fits(run, model)) {
        match difference(&run.results, evaluate(model, &run.arguments.tensors)) {
            None => comparison.equal_runs += 1,
            Some(how) => {
                comparison.first_difference.get_or_insert(format!("on {index}-*.npy, {how}"));
            }
        }
    }
    comparison
}

/// A pass that narrows a signature or pins a size promises nothing for arguments that do not fit.
fn fits(run: &Run, model: &Model) -> bool {
    let main = model.function(Some("main")).unwrap();
    let tensors = &run.arguments.tensors;
    let keeps_types =
        main.inputs().iter().zip(tensors).all(|(port, it)| port.element_type == it.element_type());
    let is_rounded = |&(element, number): &(&str, f64)| {
        element == "f64" && f64::from(number as f32).to_bits() != number.to_bits()
    };
    main.accepts(tensors).is_ok() && (keeps_types || !run.arguments.numbers.iter().any(is_rounded))
}

fn difference(expected: &[Tensor], found: Result<Vec<Tensor>, Error>) -> Option<String> {
    let found = match found {
        Ok(found) => found,
        Err(error) => return Some(format!("the results are no longer defined: {error}")),
    };
    assert_eq!(expected.len(), found.len());
    let differs = |(old, new): &(&Tensor, &Tensor)| {
        old.shape() != new.shape() || widened(old) != widened(new)
    };
    let (old, new) = expected.iter().zip(&found).find(differs)?;
    Some(format!("a result was\n{}\nand is now\n{}", shown(old), shown(new)))
}

/// Its type and its bytes, as they would be had it never been narrowed.
fn widened(tensor: &Tensor) -> (String, Vec<u8>) {
    let bytes = tensor.to_bytes().unwrap();
    let words = bytes.as_chunks().0.iter().copied();
    let as_i64 = |word| i64::from(i32::from_le_bytes(word)).to_le_bytes();
    let as_f64 = |word| f64::from(f32::from_le_bytes(word)).to_le_bytes();
    match tensor.element_type().as_str() {
        "i32" => ("i64".into(), words.flat_map(as_i64).collect()),
        "f32" => ("f64".into(), words.flat_map(as_f64).collect()),
        other => (other.into(), bytes),
    }
}

fn shown(tensor: &Tensor) -> String {
    let mut text = Vec::new();
    tensor.write_text(PrintOptions::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Rounding is bounded only where numbers are small and ops are smooth.
fn check_closeness(case: &Case, pipeline: &Pipeline, model: &Model) -> Result<(), String> {
    let is_tame = |run: &&Run| case.flavor == Flavor::Tame && run.arguments.kind == Kind::Ordinary;
    let main = case.model.function(Some("main")).unwrap();
    for run in case.runs.iter().filter(is_tame).filter(|run| fits(run, model)) {
        let equivalence = pipeline.check_call(main, &run.arguments.tensors, model, |_| {});
        equivalence.verdict.map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn check_convergence(
    pass: &Pass,
    pipeline: &Pipeline,
    mut text: String,
    mut model: Model,
) -> Result<(), String> {
    for _ in 0..MAX_REPEATS {
        let (again, release, _) = apply(pass, pipeline, &model)?;
        if again == text {
            return Ok(());
        }
        model = read(&again, release)?;
        text = again;
    }
    Err(format!("it still changes the graph after {MAX_REPEATS} more runs"))
}
