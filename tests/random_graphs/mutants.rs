//! When one op or one constant changes a result, a comparison names its line.

use rayon::prelude::*;
use tosa_opt::{CompareOptions, Model, Tensor};

use crate::case::{Case, FILE_NAME, cases, evaluate};
use crate::numbers::{bytes, is_float};
use crate::{mixes, mutations};

const MUTANTS_PER_GRAPH: u64 = 6;
const MUTANT_NAME: &str = "mutant.mlir";

#[test]
fn a_comparison_names_the_op_or_the_constant_that_has_changed() {
    let cases = cases(&mixes::ALL_OPS);
    let check_all = |case| (0..MUTANTS_PER_GRAPH).map(move |seed| check(case, seed));
    let verdicts: Vec<_> = cases.par_iter().flat_map_iter(check_all).collect();
    let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.clone().err()).collect();
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
    let named = verdicts.iter().filter(|verdict| **verdict == Ok(true)).count();
    println!("{named} of {} mutants changed a result", verdicts.len());
    assert!(3 * named >= verdicts.len(), "only {named} mutants changed a result");
}

/// Returns whether the change showed in a result.
fn check(case: &Case, seed: u64) -> Result<bool, String> {
    let run = &case.runs[seed as usize % case.runs.len()];
    let arguments = &run.arguments.tensors;
    let Some((text, line)) = mutate(&case.text, seed) else { return Ok(false) };
    let Ok(mutant) = Model::parse(MUTANT_NAME, text, Some(case.model.release())) else {
        return Ok(false);
    };
    let Ok(results) = evaluate(&mutant, arguments) else { return Ok(false) };
    if results.iter().map(without_signs_of_zero).eq(run.results.iter().map(without_signs_of_zero)) {
        return Ok(false);
    }
    for tolerance in [0.0, 0.01] {
        let mut options = CompareOptions::default();
        options.arguments = Some(arguments.clone());
        options.tolerance = Some(tolerance);
        let verdict = case.model.compare(&mutant, &options, |_| {}).verdict;
        let report = verdict.err().map(|error| error.to_string()).unwrap_or_default();
        let points_to = |file: &str, note: &str| {
            report.lines().any(|it| it.starts_with(&format!("{file}:{line}:")) && it.contains(note))
        };
        let is_named = points_to(FILE_NAME, "first op whose value differs")
            && points_to(MUTANT_NAME, "in the other model");
        let is_tolerated = tolerance > 0.0 && !report.contains("differs by");
        if !is_named && !is_tolerated {
            let path = case.save();
            return Err(format!(
                "line {line} of {path} has changed, but with the tolerance {tolerance}:\n{report}"
            ));
        }
    }
    Ok(true)
}

/// Returns the new text and the number of the line that differs. Offering the lines one by one saves
/// making a change for each of them.
fn mutate(text: &str, seed: u64) -> Option<(String, usize)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let mut order = Vec::from_iter(0..lines.len());
    rng.shuffle(&mut order);
    for index in order {
        if let Some((changed, _)) = mutations::mutate(&lines[index], &mut rng) {
            lines[index] = changed;
            return Some((lines.join("\n"), index + 1));
        }
    }
    None
}

/// A comparison takes `-0.0` for `0.0`.
fn without_signs_of_zero(tensor: &Tensor) -> Vec<u8> {
    let mut data = tensor.to_bytes().unwrap();
    let element = tensor.element_type();
    if is_float(&element) {
        let negative_zero = bytes(-0.0, &element);
        let numbers = data.chunks_mut(negative_zero.len());
        numbers.filter(|number| **number == negative_zero).for_each(|number| number.fill(0));
    }
    data
}
