//! The exact words of `--help` and of errors. `INSTA_UPDATE=always cargo test` refreshes them.

mod support;

use insta::assert_snapshot;
use support::run;

/// Each input under its name, with what the program says about it.
fn errors<T: AsRef<[u8]>>(cases: &[(&str, T)]) -> String {
    cases.iter().map(|(name, text)| format!("# {name}\n{}\n", run(&[], text).failure())).collect()
}

fn in_function(op: &str) -> String {
    format!("func.func @main(%x: tensor<2xf32>) {{\n  {op}\n  return\n}}\n")
}

fn constant(value: &str, ty: &str) -> String {
    in_function(&format!("%0 = \"tosa.const\"() <{{values = {value} : {ty}}}> : () -> {ty}"))
}

#[test]
fn help() {
    assert_snapshot!(run(&["--help"], "").success());
}

#[test]
fn short_help() {
    assert_snapshot!(run(&["-h"], "").success());
}

#[test]
fn bad_command_lines() {
    let flags = [
        "--canonicalise",
        "--input-version=16",
        "--tosa-layerwise-constant-fold=growth=1",
        "--tosa-layerwise-constant-fold=max-growth=lots",
        "--pass-pipeline=builtin.module(no-such-pass)",
        "--pass-pipeline=builtin.module(cse",
        "--pass-pipeline=gpu.module(cse)",
    ];
    assert_snapshot!(
        flags.map(|flag| format!("# {flag}\n{}\n", run(&[flag], "").failure())).concat()
    );
}

#[test]
fn input_that_needs_converting() {
    let foreign = in_function("%0 = mhlo.exponential %x : tensor<2xf32>");
    assert_snapshot!(errors(&[
        ("gzip", b"\x1F\x8B\x08\x00".as_slice()),
        ("zstd", b"\x28\xB5\x2F\xFD\x00"),
        ("zip", b"PK\x03\x04\x14\x00"),
        ("Git LFS", b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"),
        ("TFLite", b"\x1C\0\0\0TFL3\0\0"),
        ("ONNX", b"\x08\x07\x12\x07pytorch"),
        ("bytecode without sections", b"ML\xEFR\x0DMLIR22.1.8\0"),
        ("bytecode of a later version", b"ML\xEFR\x0FMLIR30.1.0\0"),
        ("a flatbuffer without tables", b"\x08\0\0\0TOSA"),
        ("another dialect's op in custom form", foreign.as_bytes()),
    ]));
}

#[test]
fn bad_syntax() {
    let abs = |rest: &str| in_function(&format!("%0 = tosa.abs {rest}"));
    assert_snapshot!(errors(&[
        ("a missing token", abs("%x (tensor<2xf32>) -> tensor<2xf32>")),
        ("an unknown type", abs("%x : (tensor<2xfloat>) -> tensor<2xf32>")),
        ("an unknown op", in_function("%0 = tosa.relu %x : (tensor<2xf32>) -> tensor<2xf32>")),
        ("an undefined value", abs("%y : (tensor<2xf32>) -> tensor<2xf32>")),
        ("a use at another type", abs("%x : (tensor<3xf32>) -> tensor<3xf32>")),
        ("a second definition", in_function("%x = \"other.op\"() : () -> i1")),
        ("an open string", "#a = \"text\n".into()),
        ("an early end", "func.func @main() {\n".into()),
        ("a caret after other scripts", "#a = [\"λόγος\",\t?]".into()),
        ("control characters", "\x1B[2J".into()),
        ("too deep", format!("#a = {}", "[".repeat(300))),
    ]));
}

#[test]
fn bad_data() {
    let long_hex = format!("dense<\"0x{0}XY{0}\">", "AB".repeat(200));
    assert_snapshot!(errors(&[
        ("too many elements", constant("dense<[1, 2, 3]>", "tensor<2xi8>")),
        ("out of range", constant("dense<[1, 300]>", "tensor<2xi8>")),
        ("an integer for a float", constant("dense<1>", "tensor<2xf32>")),
        ("hex of the wrong length", constant("dense<\"0x010203\">", "tensor<2xi16>")),
        ("a window of a long line", constant(&long_hex, "tensor<401xi8>")),
    ]));
}

#[test]
fn invalid_ops() {
    let unary = |op: &str| format!("%0 = {op} : (tensor<2xf32>) -> tensor<2xf32>");
    let two_releases = [
        unary("tosa.reduce_prod %x {axis = 0 : i32}"),
        unary("tosa.reduce_product %x {axis = 0 : i32}").replace("%0", "%1"),
    ];
    assert_snapshot!(errors(&[
        ("a missing operand", in_function(&unary("tosa.add %x"))),
        ("a missing attribute", in_function(&unary("tosa.reverse %x"))),
        ("an attribute of the wrong kind", in_function(&unary("tosa.reverse %x {axis = \"0\"}"))),
        ("a wrong return", "func.func @main(%x: i8) -> i32 {\n  return %x : i8\n}".into()),
        ("two releases", in_function(&two_releases.join("\n  "))),
    ]));
}
