//! Files, pipes and exit status: what a lit test cannot see.

#![cfg(unix)]

mod support;

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;

use support::folder::{Folder, large_model};
use support::{Outcome, feed, run, tosa_opt};

const FOLD: &str = "--tosa-layerwise-constant-fold";
const MODEL: &str = include_str!("../examples/scale.mlir");

fn folded() -> String {
    run(&[FOLD], MODEL).success()
}

#[test]
fn output_replaces_a_file_and_keeps_its_permissions() {
    let folder = Folder::with_input(MODEL);
    fs::set_permissions(folder.path("out.mlir"), Permissions::from_mode(0o640)).unwrap();
    assert_eq!(folder.run(&[FOLD, "in.mlir", "-o", "out.mlir"]).success(), "");
    assert_eq!(folder.read("out.mlir"), folded());
    assert_eq!(fs::metadata(folder.path("out.mlir")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn output_may_be_the_input() {
    for (before, after) in [(MODEL.into(), folded()), (large_model(), large_model())] {
        let folder = Folder::with_input(&before);
        folder.run(&[FOLD, "in.mlir", "-o", "in.mlir"]).success();
        assert!(folder.read("in.mlir") == after);
    }
}

#[test]
fn an_error_in_a_later_section_leaves_the_old_output() {
    let folder = Folder::with_input(&format!("{MODEL}\n// -----\nnonsense"));
    for output in ["out.mlir", "new.mlir"] {
        folder.run(&["--split-input-file", "in.mlir", "-o", output]).failure();
        folder.assert_untouched();
    }
}

/// A limit on file size stands in for a full disk.
#[test]
fn a_failed_write_leaves_the_old_output() {
    let folder = Folder::with_input(&large_model());
    let error = folder.shell(r#"ulimit -f 8; exec "$0" in.mlir -o out.mlir"#).failure();
    assert!(error.contains("cannot write out.mlir"), "{error}");
    folder.assert_untouched();
}

/// The program opens its output, and then waits for its argument on a pipe.
#[cfg(target_os = "linux")]
#[test]
fn no_signal_leaves_a_temporary_file() {
    for signal in ["TERM", "KILL"] {
        let folder = Folder::with_input(MODEL);
        let script = format!(
            r#"mkfifo pipe; "$0" in.mlir --run --arg pipe -o out.mlir & exec 3>pipe; kill -{signal} $!; wait; rm pipe"#
        );
        assert_eq!(folder.shell(&script).status, Some(0));
        folder.assert_untouched();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error() {
    let folder = Folder::with_input(&"\"a.b\"() : () -> ()\n".repeat(1 << 20));
    let outcome = folder.shell(r#"ulimit -d 30000; exec "$0" in.mlir -o out.mlir"#);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("memory"), "{}", outcome.stderr);
    folder.assert_untouched();
}

/// The program has parsed its input by the time that it opens the pipe, or writes to it.
#[test]
fn an_input_that_shrinks_is_an_error() {
    let scripts = [
        r#""$0" in.mlir --compare pipe & exec 3>pipe; cp in.mlir copy; : >in.mlir; cat copy >&3; exec 3>&-"#,
        r#""$0" in.mlir >pipe & exec 3<pipe; head -c 100000 <&3 >copy; : >in.mlir; cat <&3 >copy"#,
    ];
    for script in scripts {
        let folder = Folder::with_input(&large_model());
        let error = folder.shell(&format!("mkfifo pipe; {script}; wait $!")).failure();
        assert!(error.contains("an input file has shrunk"), "{error}");
    }
}

#[test]
fn output_goes_through_a_symbolic_link() {
    let folder = Folder::with_input(MODEL);
    fs::create_dir(folder.path("links")).unwrap();
    for target in ["out.mlir", "not_yet.mlir"] {
        let link = format!("links/{target}");
        symlink(format!("../{target}"), folder.path(&link)).unwrap();
        folder.run(&[FOLD, "in.mlir", "-o", &link]).success();
        assert!(folder.path(&link).is_symlink());
        assert_eq!(folder.read(target), folded());
    }
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let folder = Folder::with_input(MODEL);
    symlink("loop", folder.path("loop")).unwrap();
    for output in ["missing/out.mlir", "out.mlir/inside", ".", "loop", "missing/"] {
        let error = folder.run(&["in.mlir", "-o", output]).failure();
        assert!(error.contains(&format!("cannot write {output}:")), "{error}");
    }
    fs::remove_file(folder.path("loop")).unwrap();
    folder.assert_untouched();
}

#[test]
fn a_path_that_cannot_be_read_is_named() {
    let folder = Folder::with_input(MODEL);
    for input in ["missing.mlir", "."] {
        let error = folder.run(&[input, "-o", "out.mlir"]).failure();
        assert!(error.contains(&format!("cannot read {input}:")), "{error}");
        folder.assert_untouched();
    }
}

#[test]
fn output_may_be_a_device() {
    assert_eq!(run(&["-o", "/dev/null"], MODEL).success(), "");
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    assert_eq!(run(&[FOLD, "-o", "/dev/stdout"], MODEL).success(), folded());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_an_error() {
    assert!(run(&["-o", "/dev/full"], MODEL).failure().contains("cannot write /dev/full"));
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert!(feed(tosa_opt().stdout(full), MODEL).failure().contains("standard output"));
}

#[test]
fn input_and_output_may_be_named_pipes() {
    let folder = Folder::with_input(MODEL);
    let script = format!(r#"mkfifo a b; cat in.mlir >a & "$0" {FOLD} a -o b & cat b; wait $!"#);
    assert_eq!(folder.shell(&script).success(), folded());
    assert!(fs::metadata(folder.path("b")).unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let read_a_little = |text: &str| {
        let folder = Folder::with_input(text);
        let mut command = tosa_opt();
        command.arg("--split-input-file").arg(folder.path("in.mlir"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 16]).unwrap();
        Outcome::from(child.wait_with_output().unwrap())
    };
    read_a_little(&large_model()).success();
    assert!(read_a_little(&(large_model() + "// -----\nnonsense")).failure().contains("nonsense"));
}

#[test]
fn result_files_hold_one_module_and_leave_the_other_output_alone() {
    let folder = Folder::with_input(&large_model());
    folder.run(&["--run", "in.mlir", "--result", "r.npy", "-o", "out.mlir"]).success();
    fs::remove_file(folder.path("r.npy")).unwrap();
    fs::write(folder.path("in.mlir"), large_model() + "// -----\n" + &large_model()).unwrap();
    let error =
        folder.run(&["--run", "in.mlir", "--result", "r.npy", "--split-input-file"]).failure();
    assert!(error.contains("one module"), "{error}");
    folder.assert_untouched();
}

#[test]
fn data_of_the_highest_rank_reads_back() {
    let ty = format!("tensor<{}2xi8>", "1x".repeat(1023));
    let printed =
        run(&[], format!("module attributes {{d.a = dense<\"0x0102\"> : {ty}}} {{}}")).success();
    assert_eq!(run(&[], &printed).success(), printed);
    let error = run(&[], printed.replace("[1, 2]", "[[1, 2]]")).failure();
    assert!(error.contains("limit of 1024"), "{error}");
}

#[test]
fn corrupt_hex_in_an_untouched_weight_is_a_short_error() {
    let mut model = large_model();
    let middle = model.len() / 2;
    model.replace_range(middle..=middle, "G");
    let folder = Folder::with_input(&model);
    let error = folder.run(&["in.mlir", "-o", "out.mlir"]).failure();
    assert!(error.starts_with("in.mlir:3:") && error.len() < 1000, "{error}");
    folder.assert_untouched();
}

#[test]
fn a_truncated_file_is_an_error() {
    let model = folded();
    for length in (1..model.trim_end().len()).step_by(7) {
        assert!(run(&[], &model[..length]).failure().starts_with("<stdin>:"));
    }
}

#[test]
fn an_empty_file_is_an_empty_module() {
    assert_eq!(run(&[], "").success().trim_end(), "module {\n}");
}

#[test]
fn how_an_editor_saves_a_file_changes_nothing() {
    let text = format!("{MODEL}\n// -----\n{MODEL}");
    let expected = run(&[FOLD, "--split-input-file"], &text).success();
    for variant in [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        text.replace("  ", "\t").replace(" = ", "\t=\t"),
        text.trim_end().into(),
        format!("// Модель 模型 نموذج 🙂\n{text}// और no last newline"),
    ] {
        assert_eq!(run(&[FOLD, "--split-input-file"], &variant).success(), expected, "{variant}");
    }
}

#[test]
fn a_path_may_be_in_any_script_or_look_like_a_flag() {
    let folder = Folder::with_input(MODEL);
    folder.run(&["in.mlir", "-o", "./-模型 é.mlir"]).success();
    assert_eq!(folder.run(&[FOLD, "--", "-模型 é.mlir"]).success(), folded());
}

#[test]
fn the_environment_sets_the_release_and_the_flag_overrides_it() {
    let model = "func.func @f(%x: tensor<f32>) {\n%0 = \"tosa.abs\"(%x) : (tensor<f32>) -> tensor<f32>\nreturn\n}";
    let is_custom = |flags: &[&str]| {
        let outcome = feed(tosa_opt().env("TOSA_OPT_INPUT_VERSION", "22").args(flags), model);
        outcome.success().contains("tosa.abs %arg0")
    };
    assert!(is_custom(&[]) && !is_custom(&["--input-version=17"]));
}

#[test]
fn deep_nesting_works_up_to_the_limit_and_is_refused_past_it() {
    // Each is what comes first, what opens a level, the core, and what closes a level.
    let nestings = [
        ["", "module {", "", "}"],
        ["", "\"other.op\"() ({", "", "}) : () -> ()"],
        ["#a = ", "[", "", "]"],
        ["#a = ", "{a = ", "1", "}"],
        ["!a = ", "tuple<", "i1", ">"],
        ["!a = ", "(", "i1", ") -> i1"],
    ];
    for [first, open, core, close] in nestings {
        let nested = |depth| format!("{first}{}{core}{}", open.repeat(depth), close.repeat(depth));
        run(&["--canonicalize", "--cse"], nested(120)).success();
        let error = run(&[], nested(100_000)).failure();
        assert!(error.contains("256"), "{error}");
    }
}

#[test]
fn emulation_can_be_asked_for_in_the_environment() {
    // Only LLVM 19 and older take operands of different ranks.
    let model = r#"func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
        %zero = "tosa.const"() <{value = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
        %0 = tosa.add %x, %zero : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
        return %0 : tensor<1x2xf32>
    }"#;
    let canonicalize = |variable: &str, release: &str, flags: &[&str]| {
        feed(tosa_opt().env(variable, release).arg("--canonicalize").args(flags), model)
    };
    assert!(canonicalize("TOSA_OPT_INPUT_VERSION", "19", &[]).success().contains("tosa.add"));
    assert!(!canonicalize("TOSA_OPT_EMULATE", "19", &[]).success().contains("tosa.add"));
    canonicalize("TOSA_OPT_EMULATE", "22", &[]).failure();
    canonicalize("TOSA_OPT_EMULATE", "22", &["--input-version=19"]).success();
    canonicalize("TOSA_OPT_INPUT_VERSION", "22", &["--emulate=19"]).success();
}
