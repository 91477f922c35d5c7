//! `--reduce`: which failures count, where the candidate is, and what is left when it stops.
#![cfg(unix)]

mod support;

use std::fs;

use support::folder::Folder;
use tosa_opt::Model;

const GELU: &str = include_str!("../examples/gelu.mlir");

/// Fails while there is an `erf`.
const HAS_NO_ERF: &str = "--reduce=! grep -q erf {}";

/// The TOSA ops of `out.mlir`, which must be a valid model in any format.
fn ops_left(folder: &Folder) -> Vec<String> {
    let model = Model::parse("out", fs::read(folder.path("out.mlir")).unwrap(), None).unwrap();
    model.ops().filter_map(|op| op.name().strip_prefix("tosa.").map(String::from)).collect()
}

/// The progress of a reduction of `in.mlir` to `out.mlir` that must have ended well.
#[track_caller]
fn reduce(folder: &Folder, flags: &[&str]) -> String {
    let outcome = folder.run(&[&["in.mlir", "-o", "out.mlir"], flags].concat());
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), ""), "{}", outcome.stderr);
    outcome.stderr
}

#[test]
fn it_leaves_what_the_command_needs_and_shows_progress() {
    let folder = Folder::with_input(GELU);
    let progress = reduce(&folder, &[HAS_NO_ERF]);
    assert_eq!(ops_left(&folder), ["erf"]);
    assert!(folder.read("out.mlir").contains("(tensor<1x1x1xf32>) -> tensor<1x1x1xf32>"));
    assert!(progress.contains("call 1: 12 ops"), "{progress}");
    let bytes = folder.read("out.mlir").len();
    assert!(progress.ends_with(&format!("calls: 1 op, {bytes} bytes\n")), "{progress}");
}

#[test]
fn standard_output_gets_only_the_result() {
    for output in ["-", "/dev/stdout", "link"] {
        let folder = Folder::with_input(GELU);
        folder.shell(&format!(
            "ln -s /dev/fd/1 link; \"$0\" in.mlir '{HAS_NO_ERF}' -o {output} >out.mlir"
        ));
        assert_eq!(ops_left(&folder), ["erf"], "{output}");
    }
}

#[test]
fn another_status_is_another_failure() {
    let folder = Folder::with_input(GELU);
    reduce(&folder, &["--reduce=grep -q matmul {} && exit 3; exit 4"]);
    assert_eq!(ops_left(&folder), ["const", "matmul"]);
}

#[test]
fn a_crash_is_a_failure_too() {
    let folder = Folder::with_input(GELU);
    reduce(&folder, &["--reduce=grep -q erf {} && kill -KILL $$; exit 1"]);
    assert_eq!(ops_left(&folder), ["erf"]);
}

#[test]
fn the_message_must_match_on_either_stream() {
    for command in ["--reduce=cat {}; exit 1", "--reduce=cat {} >&2; exit 1"] {
        let folder = Folder::with_input(GELU);
        reduce(&folder, &[command, r"--reduce-match=tosa\.(erf|tanh)"]);
        assert_eq!(ops_left(&folder), ["erf"]);
    }
}

#[test]
fn a_candidate_has_the_format_of_the_output() {
    for (flag, test) in [
        ("--emit-bytecode", "case {} in *.mlirbc) head -c 2 {} | grep -q ML;; *) false;; esac"),
        ("--emit-tosa", "case {} in *.tosa) head -c 8 {} | grep -q TOSA;; *) false;; esac"),
    ] {
        let folder = Folder::with_input(GELU);
        let program = env!("CARGO_BIN_EXE_tosa-opt");
        reduce(&folder, &[flag, &format!("--reduce={test} && ! '{program}' {{}} | grep -q erf")]);
        assert_eq!(ops_left(&folder), ["erf"]);
    }
}

#[test]
fn the_path_is_one_word_in_any_quotes() {
    const AWKWARD: &str = "a b'c\"$(touch stray);*";
    for command in [
        "! grep -q erf {}",
        "! grep -q erf '{}'",
        r#"! grep -q erf "{}""#,
        r#"test -z "$(grep erf {})""#,
        r#"test -z "$( (true); grep erf "{}")""#,
        r#"test -z "`grep erf {}`""#,
        r#"test -z "`true`" && ! grep -q erf "`true`{}""#,
    ] {
        let folder = Folder::with_input(GELU);
        fs::create_dir(folder.path(AWKWARD)).unwrap();
        let mut program = support::tosa_opt();
        program.current_dir(folder.path("")).env("TMPDIR", folder.path(AWKWARD));
        program.args(["in.mlir", "-o", "out.mlir", "--reduce", command]);
        assert_eq!(support::feed(&mut program, "").status, Some(0), "{command}");
        assert_eq!(ops_left(&folder), ["erf"]);
        assert!(!folder.path("stray").exists());
        assert_eq!(fs::read_dir(folder.path(AWKWARD)).unwrap().count(), 0);
    }
}

#[test]
fn it_refuses_to_start_without_the_failure() {
    let cases: [(&[&str], &str); 9] = [
        (&["--reduce=false {}", "--expect=x.npy"], "cannot be used with"),
        (&["--reduce=test -s {}"], "the command passes on the input"),
        (&["--reduce=./missing {}"], "the shell cannot run the command"),
        (&["--reduce=echo other; false {}", "--reduce-match=mine"], "it prints: other"),
        (&["--reduce=sleep 600; false {}", "--reduce-timeout=0.1"], "raise --reduce-timeout"),
        (&["--reduce=false"], "expected a {}"),
        (&["--reduce=false '{}"], "a quote is left open"),
        (&["--reduce=false {}", "--reduce-match=("], "--reduce-match"),
        (&["--reduce=false {}", "--reduce-timeout=0"], "a number above 0"),
    ];
    for (flags, message) in cases {
        let folder = Folder::with_input(GELU);
        let error = folder.run(&[&["in.mlir", "-o", "out.mlir"], flags].concat()).failure();
        assert!(error.contains(message), "{error}");
        folder.assert_untouched();
    }
}

#[test]
fn it_does_not_replace_its_input() {
    let folder = Folder::with_input(GELU);
    let error = folder.run(&["in.mlir", "-o", "./in.mlir", HAS_NO_ERF]).failure();
    assert!(error.contains("would replace its own input"), "{error}");
    assert_eq!(folder.read("in.mlir"), GELU);
}

#[test]
fn a_call_that_hangs_is_ended_and_is_not_the_failure() {
    let folder = Folder::with_input(GELU);
    // Only the first candidate without an `erf` hangs.
    let command = "--reduce=grep -q erf {} && exit 1; mkdir hung && sleep 600 && exit 1; exit 0";
    let progress = reduce(&folder, &[command, "--reduce-timeout=3"]);
    assert!(progress.contains("of them over the limit of 3s"), "{progress}");
    assert!(ops_left(&folder).contains(&"erf".into()));
}

#[test]
fn an_interruption_leaves_the_best_so_far() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::with_input(GELU);
        // It stops the program at the first candidate after one that has lost the matmul.
        let command = format!(
            "--reduce=test -e best && kill -{signal} $PPID && exit 0
             grep -q erf {{}} || exit 0
             grep -q matmul {{}} || cp {{}} best
             exit 1"
        );
        let mut program = support::tosa_opt();
        program.current_dir(folder.path("")).env("TMPDIR", folder.path(""));
        let outcome = support::feed(program.args(["in.mlir", "-o", "out.mlir", &command]), "");
        assert_eq!(outcome.status, None, "{}", outcome.stderr);
        assert_eq!(folder.read("out.mlir"), folder.read("best"));
    }
}

#[test]
fn no_job_of_the_command_outlives_its_call() {
    // `cat` reads until every process that has the descriptor 3 is gone.
    let command = "(sleep 60; echo survived >&3) & ! grep -q erf {}";
    let folder = Folder::with_input(GELU);
    let outcome =
        folder.shell(&format!("\"$0\" in.mlir -o out.mlir --reduce='{command}' 3>&1 | cat"));
    assert_eq!(outcome.stdout, "");
    assert_eq!(ops_left(&folder), ["erf"]);
}

#[test]
fn a_closed_terminal_ends_the_command_and_removes_the_candidate() {
    let folder = Folder::with_input(GELU);
    if folder.shell("kill -HUP $$").status.is_some() {
        // The tests themselves run under `nohup`, and a shell cannot undo that.
        return;
    }
    let command = "kill -HUP $PPID; sleep 60; echo survived {} >&3";
    let outcome = folder
        .shell(&format!("TMPDIR=. \"$0\" in.mlir -o out.mlir --reduce='{command}' 3>&1 | cat"));
    assert_eq!(outcome.stdout, "");
    folder.assert_untouched();
}

#[test]
fn under_nohup_a_closed_terminal_ends_nothing() {
    let folder = Folder::with_input(GELU);
    folder.shell("nohup \"$0\" in.mlir -o out.mlir --reduce='kill -HUP $PPID; ! grep -q erf {}'");
    assert_eq!(ops_left(&folder), ["erf"]);
}

#[test]
fn a_loop_that_loses_its_condition_still_ends() {
    let folder = Folder::with_input(
        r#"func.func @main(%x: tensor<f32>, %limit: tensor<f32>) -> tensor<f32> {
          %0 = "tosa.while_loop"(%x) ({
          ^bb0(%a: tensor<f32>):
            %more = tosa.greater %a, %limit : (tensor<f32>, tensor<f32>) -> tensor<i1>
            tosa.yield %more : tensor<i1>
          }, {
          ^bb0(%a: tensor<f32>):
            %next = tosa.erf %a : (tensor<f32>) -> tensor<f32>
            tosa.yield %next : tensor<f32>
          }) : (tensor<f32>) -> tensor<f32>
          return %0 : tensor<f32>
        }"#,
    );
    reduce(&folder, &[HAS_NO_ERF]);
    assert_eq!(ops_left(&folder), ["while_loop", "const", "yield", "erf", "yield"]);
    assert!(folder.read("out.mlir").contains("dense<false>"));
}

#[test]
fn sizes_shrink_through_ops_that_spell_them_out() {
    let folder = Folder::with_input(
        r#"func.func @main(%x: tensor<6x40xi32>) -> tensor<3x4x2xi8> {
          %0 = tosa.reshape %x {new_shape = array<i64: 6, 20, 2>} : (tensor<6x40xi32>) -> tensor<6x20x2xi32>
          %1 = tosa.slice %0 {start = array<i64: 2, 9, 0>, size = array<i64: 3, 4, 2>} : (tensor<6x20x2xi32>) -> tensor<3x4x2xi32>
          %2 = tosa.rescale %1 {input_zp = 0 : i32, output_zp = 0 : i32, multiplier = array<i32: 1073741824, 1073741825>,
            shift = array<i8: 31, 32>, scale32 = true, double_round = false, per_channel = true} : (tensor<3x4x2xi32>) -> tensor<3x4x2xi8>
          return %2 : tensor<3x4x2xi8>
        }"#,
    );
    reduce(&folder, &["--reduce=! (grep -q 'slice %0' {} && grep -q 'rescale %1' {})"]);
    assert_eq!(ops_left(&folder), ["reshape", "slice", "rescale"]);
    let text = folder.read("out.mlir");
    assert!(text.contains("(%arg0: tensor<1x1xi32>) -> tensor<1x1x1xi8>"), "{text}");
}
