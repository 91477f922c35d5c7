//! What it takes to stand in for `mlir-opt`: the fallback, files of arguments, and awkward streams.

#![cfg(unix)]

mod support;

use std::fs;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use support::folder::{Folder, large_model};

const TOSA: &str = "func.func @main() -> tensor<2xf32> {
  %0 = \"tosa.const\"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
";
const ARITH: &str = "func.func @main(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
";

/// It also has `./real`, which prints its arguments and its standard input, and exits with 7.
fn folder_with(input: &str) -> Folder {
    let folder = Folder::with_input(input);
    // A shell writes it, since a file that this process has open for writing cannot be run.
    folder.shell(r#"printf '#!/bin/sh\necho "$@"; cat; exit 7\n' > real"#).success();
    fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

/// What the fallback has printed, if the command has gone to it.
fn handed_on(input: &str, flags: &str) -> Option<String> {
    let outcome = folder_with(input).shell(&format!("TOSA_OPT_FALLBACK=./real $0 {flags}"));
    (outcome.status == Some(7)).then_some(outcome.stdout)
}

#[test]
fn what_we_lack_goes_to_the_fallback() {
    for flags in [
        "--convert-linalg-to-loops in.mlir",
        "-mlir-print-value-users in.mlir -o out.mlir",
        "--canonicalize=disable-patterns=x in.mlir",
        "--mlir-print-ir-after=sccp in.mlir",
    ] {
        assert_eq!(handed_on(TOSA, flags), Some(format!("{flags}\n")));
    }
    assert!(handed_on(TOSA, "-p 'builtin.module(gpu.module(cse))' in.mlir").is_some());
    assert_eq!(handed_on(TOSA, "--sccp < in.mlir"), Some(format!("--sccp\n{TOSA}")));
}

#[test]
fn our_settings_are_not_handed_on() {
    let flags =
        "-emulate 22 --input-version=22 --fallback ./real --verify-diagnostics=lines --sccp";
    let outcome = folder_with(TOSA).shell(&format!("$0 {flags}"));
    assert_eq!(outcome.stdout, "--verify-diagnostics --sccp\n");
}

#[test]
fn a_request_that_only_we_can_meet_is_not_handed_on() {
    assert_eq!(handed_on(TOSA, "--sccp --target=iree in.mlir"), None);
    assert_eq!(handed_on(ARITH, "--emulate=22 --cse --strict-float in.mlir"), None);
    assert_eq!(handed_on(TOSA, "--sccp --keep-names in.mlir"), None);
    assert_eq!(handed_on(TOSA, "--sccp --reduce='false {}' in.mlir"), None);
    assert_eq!(handed_on(TOSA, "--emulate=99 in.mlir"), None);
}

#[test]
fn under_emulation_other_dialects_go_to_the_fallback() {
    let emulating = |input, flags| handed_on(input, &format!("--emulate=22 {flags} in.mlir"));
    assert!(emulating(ARITH, "").is_some());
    assert!(emulating(ARITH, "--canonicalize").is_some());
    assert!(emulating(ARITH, "--verify-diagnostics").is_some());
    assert!(emulating("gpu.module @m {}", "").is_some());
    assert!(emulating("\"gpu.barrier\"() : () -> ()", "").is_some());
    assert!(emulating(TOSA, "--tosa-to-linalg --canonicalize").is_some());

    assert_eq!(handed_on(ARITH, "--canonicalize in.mlir"), None);
    assert_eq!(emulating(TOSA, "--canonicalize --tosa-to-linalg"), None);
    let invalid = TOSA.replace("-> tensor<2xf32>\n  return", "-> tensor<3xf32>\n  return");
    assert_eq!(emulating(&invalid.replace("%1 : tensor<2", "%1 : tensor<3"), ""), None);
}

#[test]
fn the_fallback_gets_a_pipe_that_we_have_read() {
    for (input, handed_on) in [("", "--cse"), ("/dev/stdin", "--cse -")] {
        let script = format!("cat in.mlir | $0 --emulate=22 --fallback=./real --cse {input}");
        assert_eq!(folder_with(ARITH).shell(&script).stdout, format!("{handed_on}\n{ARITH}"));
    }
}

#[test]
fn a_fallback_that_cannot_help_is_an_error() {
    let folder = Folder::with_input(TOSA);
    let error = |script| folder.shell(script).failure();
    assert!(error("$0 --sccp in.mlir -o out.mlir").contains("--fallback=PROGRAM"));
    assert!(error("$0 --fallback=./absent --sccp in.mlir").contains("cannot run the fallback"));
    assert!(error("TOSA_OPT_FALLBACK=$0 $0 --sccp in.mlir").contains("leads back to tosa-opt"));
    folder.assert_untouched();
}

#[test]
fn a_file_can_hold_arguments() {
    let folder = Folder::with_input(TOSA);
    fs::write(folder.path("outer"), "@inner\r\nin.mlir").unwrap();
    fs::write(folder.path("inner"), "-p 'cse, tosa-layerwise-constant-fold'").unwrap();
    assert!(folder.run(&["@outer"]).success().contains("2.500000e-01"));

    fs::write(folder.path("inner"), "@outer").unwrap();
    assert!(folder.run(&["@outer"]).failure().contains("more than 100 files"));
    fs::write(folder.path("inner"), "'").unwrap();
    assert!(folder.run(&["@outer"]).failure().contains("a quote is left open"));
}

#[test]
fn a_full_stream_that_does_not_block_is_waited_for() {
    let model = large_model();
    let folder = Folder::with_input(&model);
    let (mut reader, writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    let stdout = OwnedFd::from(writer);
    let mut child = support::tosa_opt().arg(folder.path("in.mlir")).stdout(stdout).spawn().unwrap();

    let mut text = vec![0];
    reader.read_exact(&mut text).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    reader.read_to_end(&mut text).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(text == model.as_bytes());
}

#[cfg(target_os = "linux")]
#[test]
fn to_lose_what_was_asked_for_is_a_failure() {
    for flag in ["--check-equivalence", "--print-rewrites", "--mlir-print-ir-before-all"] {
        let folder = Folder::with_input(TOSA);
        let command = format!("$0 --tosa-layerwise-constant-fold {flag} in.mlir -o out.mlir");
        folder.shell(&format!("{command} 2>/dev/full")).failure();
        folder.assert_untouched();
    }
}
