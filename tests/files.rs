//! No file is lost, mixed up or blown up by a run that succeeds.

#![cfg(unix)]

mod support;

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::symlink;

use support::folder::{Folder, OLD, large_model};
use support::run;
use tosa_opt::Model;

const TWO_RESULTS: &str = r#"func.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
  %a = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32> loc("layer/exp")
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}"#;

#[test]
fn an_empty_output_stays_the_file_that_its_maker_holds() {
    let folder = Folder::with_input(TWO_RESULTS);
    fs::write(folder.path("out.mlir"), "").unwrap();
    let mut held = File::open(folder.path("out.mlir")).unwrap();
    folder.run(&["in.mlir", "-o", "out.mlir"]).success();
    let mut text = String::new();
    held.read_to_string(&mut text).unwrap();
    assert_eq!(text, run(&[], TWO_RESULTS).success());
}

#[test]
fn a_failed_run_leaves_an_empty_output_empty() {
    let folder = Folder::with_input(&format!("{TWO_RESULTS}\n// -----\nnonsense"));
    fs::write(folder.path("out.mlir"), "").unwrap();
    folder.run(&["--split-input-file", "in.mlir", "-o", "out.mlir"]).failure();
    assert_eq!(folder.read("out.mlir"), "");
}

/// The name leaves no room for a temporary one, so the file is overwritten.
#[test]
fn a_mapped_input_that_cannot_be_replaced_may_be_the_output() {
    let name = "m".repeat(255);
    let folder = Folder::with_input("");
    for input in [large_model().replace("  ", ""), large_model() + "// Some more bytes.\n"] {
        fs::write(folder.path(&name), input).unwrap();
        folder.run(&[&name, "-o", &name]).success();
        assert!(folder.read(&name) == large_model());
    }
    fs::remove_file(folder.path(&name)).unwrap();
    folder.assert_untouched();
}

/// Each script changes a file while the program waits at a pipe.
#[test]
fn an_input_that_changes_is_an_error() {
    let overwrite = "dd if=new of=in.mlir conv=notrunc 2>/dev/null";
    let while_writing = |change: &str| {
        format!(r#""$0" in.mlir >pipe & exec 3<pipe; head -c 1 <&3 >got; {change}; cat <&3 >got"#)
    };
    let scripts = [
        while_writing(overwrite),
        while_writing(&format!("touch -r in.mlir then; {overwrite}; touch -r then in.mlir")),
        format!(
            r#""$0" in.mlir --compare pipe & exec 3>pipe; {overwrite}; cat new >&3; exec 3>&-"#
        ),
    ];
    for script in scripts {
        let folder = Folder::with_input(&large_model());
        fs::write(folder.path("new"), large_model().replace("FF", "EE")).unwrap();
        // A file's times are coarse, so the change must come a little after its making.
        let error = folder.shell(&format!("mkfifo pipe; sleep 0.1; {script}; wait $!")).failure();
        assert!(error.contains("cannot read in.mlir: it has changed during the run"), "{error}");
    }
}

#[test]
fn an_input_may_get_another_link_during_the_run() {
    let folder = Folder::with_input(&large_model());
    let script = r#"mkfifo pipe; "$0" in.mlir >pipe & exec 3<pipe
        dd bs=1 count=1 <&3 2>/dev/null; ln in.mlir link; cat <&3; wait $!"#;
    assert!(folder.shell(script).success() == large_model());
}

#[test]
fn two_outputs_may_not_be_one_file() {
    let folder = Folder::with_input(TWO_RESULTS);
    symlink("new", folder.path("to_new")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("out.mlir"), folder.path("linked")).unwrap();
    for flags in [
        "--run --result new --result new",
        "--run --result new --result ./here/new",
        "--run --result new --result to_new",
        "--run --result out.mlir --result linked",
        "--run --result other --result new --dump-values new",
        "--run -o new --dump-values new",
        "--run --dump-values out.mlir >>out.mlir",
        "--check-equivalence -o new --save-input to_new",
    ] {
        let error = folder.shell(&format!(r#""$0" in.mlir {flags}"#)).failure();
        assert!(error.contains("both write to"), "{flags}: {error}");
        assert!(!folder.path("new").exists() && folder.read("out.mlir") == OLD, "{flags}");
    }
    folder.run(&["in.mlir", "--run", "--result", "/dev/null", "--result", "/dev/null"]).success();
}

#[test]
fn a_file_of_arrays_holds_one_module() {
    let folder = Folder::with_input(&format!("{TWO_RESULTS}\n// -----\n{TWO_RESULTS}"));
    for [mode, flag] in [["--run", "--dump-values"], ["--check-equivalence", "--save-input"]] {
        let error = folder.run(&["in.mlir", "--split-input-file", mode, flag, "a.npz"]).failure();
        assert!(error.contains(&format!("{flag} holds the arrays of one module")), "{error}");
        folder.assert_untouched();
    }
}

#[test]
fn a_run_that_writes_no_model_leaves_the_output_alone() {
    let folder = Folder::with_input(TWO_RESULTS);
    fs::write(folder.path("bad.mlir"), "nonsense // expected-error {{nonsense}}").unwrap();
    folder.run(&["in.mlir", "--run", "--result", "a.npy", "--result", "b.npy"]).success();
    for flags in ["in.mlir --run --expect a.npy --expect b.npy", "bad.mlir --verify-diagnostics"] {
        let outcome = folder.shell(&format!(r#""$0" {flags} -o out.mlir"#));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert_eq!(folder.read("out.mlir"), OLD, "{flags}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_fails_the_run() {
    let folder = Folder::with_input(TWO_RESULTS);
    for flags in [
        "--view-op-graph",
        "--report=json",
        "--print-op-stats",
        "--cse --mlir-print-ir-after-all",
        "--tosa-layerwise-constant-fold --print-rewrites",
    ] {
        assert_eq!(folder.shell(&format!(r#""$0" in.mlir {flags}"#)).status, Some(0), "{flags}");
        folder.shell(&format!(r#""$0" in.mlir {flags} -o out.mlir 2>/dev/full"#)).failure();
        folder.assert_untouched();
    }
}

#[test]
fn only_debug_info_puts_the_path_of_the_input_into_an_output() {
    let folder = Folder::with_input(TWO_RESULTS);
    fs::write(folder.path("elsewhere.mlir"), format!("// A comment.\n{TWO_RESULTS}")).unwrap();
    for format in ["--emit-tosa", "--emit-bytecode", "--target=tosa-1.0"] {
        let write = |flags: &[&str]| {
            folder.run(&[flags, &[format, "-o", "file"]].concat()).success();
            fs::read(folder.path("file")).unwrap()
        };
        assert_eq!(write(&["in.mlir"]), write(&["elsewhere.mlir"]), "{format}");
    }
    for format in ["--emit-tosa", "--emit-bytecode"] {
        let read_back = |flags: &str| {
            let script = format!(r#""$0" in.mlir {format} {flags} | "$0" --mlir-print-debuginfo"#);
            folder.shell(&script).success()
        };
        assert!(read_back("").contains("layer/exp"), "{format}");
        assert!(read_back("--mlir-print-debuginfo").contains(r#""in.mlir":2:8"#), "{format}");
    }
}

/// A limit on file size stops a run that does not refuse.
#[track_caller]
fn assert_too_large(folder: &Folder, flags: &str, why: &str) {
    let error = folder.shell(&format!(r#"ulimit -f 2000; "$0" {flags}"#)).failure();
    assert!(error.contains(why) && error.contains("limit"), "{flags}: {error}");
    assert_eq!(folder.read("out.mlir"), OLD);
}

#[test]
fn a_splat_of_absurd_size_is_not_spelled_out() {
    let ty = "tensor<2000000000x2000000000xi8>";
    let folder = Folder::with_input(&format!(
        r#"func.func @main() -> {ty} {{
          %0 = "tosa.const"() <{{values = dense<1> : {ty}}}> : () -> {ty}
          return %0 : {ty}
        }}"#
    ));
    assert_too_large(&folder, "in.mlir --emit-tosa -o out.mlir", "in.mlir:2:16: error: tosa.const");
    assert_too_large(&folder, "in.mlir --run --result out.mlir", "out.mlir");
    folder.run(&["in.mlir", "--emit-bytecode", "-o", "small"]).success();
}

#[test]
fn a_shared_location_is_not_spelled_out_for_thousands_of_ops() {
    let ty = "tensor<2xf32>";
    let mut text = String::from("#a0 = loc(\"a\":1:1)\n");
    for level in 0..17 {
        text += &format!("#a{} = loc(callsite(#a{level} at #a{level}))\n", level + 1);
    }
    text += &format!("func.func @main(%v0: {ty}) -> {ty} {{\n");
    for index in 0..3000 {
        text += &format!("%v{} = tosa.tanh %v{index} : ({ty}) -> {ty} loc(#a17)\n", index + 1);
    }
    let folder = Folder::with_input(&format!("{text}return %v3000 : {ty}\n}}"));
    for flags in ["--emit-tosa", "--mlir-print-debuginfo --mlir-print-local-scope"] {
        assert_too_large(&folder, &format!("in.mlir {flags} -o out.mlir"), "shared locations");
    }
    folder.run(&["in.mlir", "--strip-debuginfo", "--emit-tosa", "-o", "small"]).success();
}

/// Inlining makes 4,096 ops that share 256 KiB of data, and bytecode keeps them so.
#[test]
fn a_shared_constant_is_not_spelled_out_for_thousands_of_ops() {
    let ty = "tensor<65536xi32>";
    let hex: String = (0..65536u32).map(|index| format!("{index:08X}")).collect();
    let mut text = format!(
        r#"func.func private @f0(%x: {ty}) -> {ty} {{
          %w = "tosa.const"() <{{values = dense<"0x{hex}"> : {ty}}}> : () -> {ty}
          %y = tosa.bitwise_xor %x, %w : ({ty}, {ty}) -> {ty}
          return %y : {ty}
        }}"#
    );
    for level in 0..12 {
        let name = if level == 11 { "@main".into() } else { format!("private @f{}", level + 1) };
        text += &format!(
            "func.func {name}(%x: {ty}) -> {ty} {{
              %y = call @f{level}(%x) : ({ty}) -> {ty}
              %z = call @f{level}(%y) : ({ty}) -> {ty}
              return %z : {ty}
            }}"
        );
    }
    let folder = Folder::with_input(&text);
    folder
        .run(&["in.mlir", "--inline=default-pipeline=", "--emit-bytecode", "-o", "shared"])
        .success();
    for flags in ["", "--emit-tosa", "--output-version=20", "--verify-roundtrip --emit-bytecode"] {
        assert_too_large(&folder, &format!("shared {flags} -o out.mlir"), "shared constants");
    }
    folder.run(&["shared", "--mlir-elide-elementsattrs-if-larger=8"]).success();
    assert_eq!(folder.run(&["shared", "--cse"]).success().matches("tosa.const").count(), 1);
}

#[test]
fn a_resource_of_absurd_alignment_is_not_padded() {
    let folder = Folder::with_input(
        r#""t.x"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()
        {-# dialect_resources: { builtin: { r: "0x0000008001" } } #-}"#,
    );
    assert_too_large(&folder, "in.mlir --emit-bytecode -o out.mlir", "aligning its resources");
}

#[test]
fn the_library_writes_a_file_whole_or_not_at_all() {
    let folder = Folder::with_input(TWO_RESULTS);
    let path = folder.path("out.mlir");
    let model = Model::parse("in.mlir", TWO_RESULTS, None).unwrap();
    let error = tosa_opt::write_file(&path, |out| {
        model.write(out)?;
        Err(std::io::Error::other("it gave up"))
    });
    assert!(error.unwrap_err().message().ends_with("out.mlir: it gave up"));
    folder.assert_untouched();
    tosa_opt::write_file(&path, |out| model.write(out)).unwrap();
    assert_eq!(folder.read("out.mlir"), model.to_string());
}
