//! Runs each `lit/**/*.mlir` as a test of its own, with no LLVM installed.
//!
//! A RUN line is a pipeline of `tosa-opt` and `FileCheck`, each perhaps under `not`, with `2>&1`,
//! `%s`, `%S` and `%t`. LLVM's own lit runs the same files through `lit/lit.cfg.py`.

mod file_check;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use file_check::FileCheck;
use libtest_mimic::{Arguments, Failed, Trial};
use support::Outcome;

fn main() -> ExitCode {
    // Cargo runs tests in the package's root.
    let files = glob::glob("lit/**/*.mlir").unwrap().map(Result::unwrap);
    let mut trials: Vec<_> = files
        .map(|path| Trial::test(path.display().to_string(), move || run_file(&path)))
        .collect();
    assert!(!trials.is_empty(), "there are no tests under lit/");
    trials.push(Trial::test("the runner tells right from wrong", check_the_runner));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn run_file(path: &Path) -> Result<(), Failed> {
    let text = fs::read_to_string(path)?;
    let scratch = tempfile::tempdir()?;
    let source = std::path::absolute(path)?;
    let temporary = scratch.path().join("temporary");
    let substitute = |word: &String| {
        let parts = word.split("%%").map(|part| {
            part.replace("%t", &temporary.to_string_lossy())
                .replace("%s", &source.to_string_lossy())
                .replace("%S", &source.parent().unwrap().to_string_lossy())
        });
        parts.collect::<Vec<_>>().join("%")
    };
    let lines = run_lines(&text);
    if lines.is_empty() {
        return Err("it has no RUN line".into());
    }
    lines.iter().try_for_each(|line| {
        let words = shlex::split(line).ok_or_else(|| format!("a quote is left open in: {line}"))?;
        let words: Vec<String> = words.iter().map(substitute).collect();
        let mut commands = words.split(|word| word == "|");
        let output = commands.try_fold(String::new(), |input, words| run_command(words, &input));
        output.map(drop).map_err(|why| format!("RUN: {line}\n{why}").into())
    })
}

/// A line that ends in a backslash goes on in the next.
fn run_lines(text: &str) -> Vec<String> {
    let lines = text.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim()));
    let joined = lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    joined.lines().map(String::from).collect()
}

/// Returns what goes down the pipe. `not` accepts only an orderly refusal, never a crash.
fn run_command(words: &[String], input: &str) -> Result<String, String> {
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    let merges_errors = words.pop_if(|word| *word == "2>&1").is_some();
    let (expected, words) = match words.as_slice() {
        ["not", words @ ..] => (1, words),
        words => (0, words),
    };
    let Outcome { status, stdout, stderr } = match words {
        ["tosa-opt", flags @ ..] => support::run(flags, input),
        ["FileCheck", ..] => file_check(words, input)?,
        _ => return Err(format!("expected tosa-opt or FileCheck, found {words:?}")),
    };
    if status != Some(expected) {
        return Err(format!(
            "expected {} to exit with {expected}, found {status:?}\n{stderr}",
            words[0]
        ));
    }
    // The program says all that it has to say about a module before it prints it.
    Ok(if merges_errors { stderr + &stdout } else { stdout })
}

fn file_check(words: &[&str], input: &str) -> Result<Outcome, String> {
    let command = FileCheck::try_parse_from(words).map_err(|error| error.to_string())?;
    let complaint = command.run(input).err();
    let status = Some(complaint.is_some().into());
    Ok(Outcome { status, stdout: String::new(), stderr: complaint.unwrap_or_default() })
}

/// A runner that passed everything would go unnoticed.
fn check_the_runner() -> Result<(), Failed> {
    const PIPE: &str = "RUN: tosa-opt %s | FileCheck %s";
    const MODULE: &str = "func.func private @first(i32)\nfunc.func private @second(f32)\n";
    let cases: &[(bool, &[&str])] = &[
        (true, &[PIPE, "CHECK: @first", "CHECK-SAME: i32", "CHECK-NEXT: @second"]),
        (true, &[PIPE, "CHECK-DAG: @second", "CHECK-DAG: @first"]),
        (true, &[PIPE, "CHECK: [[KIND:func.func]]", "CHECK: [[KIND]] private @second"]),
        (
            true,
            &["RUN: not tosa-opt --no-such-flag 2>&1 \\", "RUN: | FileCheck %s", "CHECK: error"],
        ),
        (true, &[PIPE, "CHECK: [[WORD:[a-z]+]].[[WORD]] private"]),
        (false, &["CHECK: @first"]),
        (false, &[PIPE, "CHECK: @third{{x|y|i32}}"]),
        (false, &[PIPE, "CHECK: @first{{[^!]*}}@second"]),
        (false, &[PIPE, "CHECK-DAG: @first", "CHECK-DAG: @first"]),
        (false, &[PIPE, "CHECK: @first", "CHECK-NXET: @second"]),
        (false, &[PIPE]),
        (false, &[PIPE, "CHECK-NEXT: @first"]),
        (false, &[PIPE, "CHECK: @third"]),
        (false, &[PIPE, "CHECK: @second", "CHECK: @first"]),
        (false, &[PIPE, "CHECK: @first", "CHECK-SAME: f32"]),
        (false, &[PIPE, "CHECK: module", "CHECK-NEXT: @second"]),
        (false, &[PIPE, "CHECK: module", "CHECK-NOT: i32", "CHECK: @second"]),
        (false, &[PIPE, "CHECK: @first", "CHECK-NOT: f32"]),
        (false, &[PIPE, "CHECK-NOT: f32"]),
        (false, &[PIPE, "CHECK-DAG: @first", "CHECK-DAG: @third"]),
        (false, &[PIPE, "CHECK-LABEL: @first", "CHECK: f32", "CHECK-LABEL: @second"]),
        (false, &[PIPE, "CHECK: @first([[TYPE:.32]])", "CHECK: @second([[TYPE]])"]),
        (false, &["RUN: tosa-opt --no-such-flag 2>&1 | FileCheck %s", "CHECK: error"]),
        (false, &["RUN: not tosa-opt %s"]),
        (false, &["RUN: tosa-opt %s", "RUN: cat %s"]),
    ];
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("case.mlir");
    let mut wrong = Vec::new();
    for &(passes, lines) in cases {
        fs::write(&path, format!("// {}\n{MODULE}", lines.join("\n// ")))?;
        if run_file(&path).is_ok() != passes {
            wrong.push(lines);
        }
    }
    if wrong.is_empty() { Ok(()) } else { Err(format!("wrong verdicts on {wrong:#?}").into()) }
}
