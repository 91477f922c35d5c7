//! Large inputs take other paths than small ones: maps, deferred folds, temporary files and
//! threads. Each must give the same bytes as the plain path.

mod support;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use support::{run, tosa_opt};
use tosa_opt::{Model, ReadOptions, Source, on_one_thread};

const FOLD: &str = "tosa-layerwise-constant-fold{max-growth=100000000}";

/// From a copy in memory, on one thread.
fn plainly_folded(text: &str) -> Model {
    on_one_thread(|| Model::parse("<stdin>", text, None).unwrap().run_passes(FOLD).unwrap())
}

fn tosa_file(model: &Model) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.to_tosa().unwrap().write(&mut bytes).unwrap();
    bytes
}

/// What the program writes for `input`, which it maps.
fn output_of(command: &mut Command, input: impl AsRef<[u8]>) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let output = command.arg(file.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

fn constant(name: &str, data: &str, ty: &str) -> String {
    format!("%{name} = \"tosa.const\"() <{{values = dense<{data}> : {ty}}}> : () -> {ty}\n")
}

fn random_hex(bytes: usize) -> String {
    let mut data = vec![0; bytes];
    fastrand::Rng::with_seed(bytes as u64).fill(&mut data);
    format!("\"0x{}\"", const_hex::encode_upper(data))
}

fn shape(name: &str, sizes: [usize; 3]) -> String {
    format!(
        "%{name} = tosa.const_shape {{values = dense<{sizes:?}> : tensor<3xindex>}} : () -> !tosa.shape<3>\n"
    )
}

/// Each makes `%r` from `%w`, a `W` whose elements are of type `E`. Sizes are no multiple of a tile.
const FOLDS: &[(&str, &str, &str)] = &[
    ("f32", "tosa.reciprocal %w : (W)", "W"),
    ("f16", "tosa.add %w, %row : (W, tensor<1x37x1xE>)", "W"),
    ("bf16", "tosa.sub %row, %w : (tensor<1x37x1xE>, W)", "W"),
    ("f32", "tosa.cast %w : (W)", "tensor<45x37x50xbf16>"),
    ("f32", "tosa.transpose %w {perms = array<i32: 0, 2, 1>} : (W)", "tensor<45x50x37xE>"),
    ("f16", "tosa.transpose %w {perms = array<i32: 2, 0, 1>} : (W)", "tensor<50x45x37xE>"),
    ("i48", "tosa.transpose %w {perms = array<i32: 1, 0, 2>} : (W)", "tensor<37x45x50xE>"),
    ("i16", "tosa.reverse %w {axis = 0 : i32} : (W)", "W"),
    (
        "f32",
        "tosa.slice %w, %start, %size : (W, !tosa.shape<3>, !tosa.shape<3>)",
        "tensor<40x30x45xE>",
    ),
    (
        "f32",
        "tosa.slice %w, %start, %few : (W, !tosa.shape<3>, !tosa.shape<3>)",
        "tensor<40x1x7xE>",
    ),
    ("i8", "tosa.tile %w, %start : (W, !tosa.shape<3>)", "tensor<45x74x150xE>"),
];

/// With `is_read_again`, another fold reads the result.
fn model_of(&(element, op, result): &(&str, &str, &str), is_read_again: bool) -> String {
    let width = element.trim_start_matches(char::is_alphabetic).parse::<usize>().unwrap() / 8;
    let text = [
        format!("func.func @main() -> {result} {{\n"),
        shape("start", [1, 2, 3]),
        shape("size", [40, 30, 45]),
        shape("few", [40, 1, 7]),
        constant("row", "ROW", "tensor<1x37x1xE>"),
        constant("w", "DATA", "W"),
        format!("%r = {op} -> {result}\n"),
        format!("%again = tosa.reverse %r {{axis = 1 : i32}} : ({result}) -> {result}\n"),
        format!("return %{} : {result}\n}}", if is_read_again { "again" } else { "r" }),
    ];
    (text
        .concat()
        .replace("ROW", "row data")
        .replace('W', "tensor<45x37x50xE>")
        .replace('E', element))
    .replace("row data", &random_hex(37 * width))
    .replace("DATA", &random_hex(45 * 37 * 50 * width))
}

#[test]
fn a_fold_of_a_mapped_weight_gives_the_same_constant() {
    for fold in FOLDS {
        for is_read_again in [false, true] {
            let text = model_of(fold, is_read_again);
            let expected = plainly_folded(&text).to_string();
            assert_eq!(expected.matches(" = \"tosa.").count(), 1, "{fold:?} must fold");
            assert!(
                output_of(tosa_opt().args(["-p", FOLD]), &text) == expected.as_bytes(),
                "{fold:?}"
            );
        }
    }
}

#[test]
fn so_does_one_from_a_binary_file_to_another() {
    for fold in FOLDS {
        let file = tosa_file(&Model::parse("", model_of(fold, false), None).unwrap());
        let expected = Model::parse("", file.clone(), None).unwrap().run_passes(FOLD).unwrap();
        assert!(
            output_of(tosa_opt().args(["-p", FOLD, "--emit-tosa"]), file) == tosa_file(&expected),
            "{fold:?}"
        );
    }
}

#[test]
fn a_mapped_weight_is_stored_narrow_as_a_cast_would_fold_it() {
    // Multiples of 1/7, which no narrow float holds.
    let bytes: Vec<_> = (0..90_000u32).flat_map(|it| (it as f32 / 7.0).to_le_bytes()).collect();
    let wide = "tensor<300x300xf32>";
    let weight = constant("w", &format!("\"0x{}\"", const_hex::encode(bytes)), wide);
    let function =
        |body: &str, ty: &str| format!("func.func @main() -> {ty} {{\n{weight}{body} : {ty}\n}}");
    for element in ["f16", "bf16"] {
        let narrow = wide.replace("f32", element);
        let cast = format!("%r = tosa.cast %w : ({wide}) -> {narrow}\nreturn %r");
        let folded = plainly_folded(&function(&cast, &narrow)).to_string();
        let flag = format!("--tosa-store-weights=type={element}");
        let stored = run(&[&flag], function("return %w", wide)).stdout;
        assert!(stored.lines().nth(2) == folded.lines().nth(2), "{element}");
    }
}

#[test]
fn deferred_folds_still_become_splats_and_merge() {
    let ty = "tensor<65536xf32>";
    let signs = |pair: &str| format!("\"0x{}\"", pair.repeat(32768));
    let text = [
        format!("func.func @main() -> ({ty}, {ty}, {ty}) {{\n"),
        constant("a", &signs("0000803F000080BF"), ty),
        constant("b", &signs("0000803F000000C0"), ty),
        constant("c", &signs("000080BF00000040"), ty),
        ["a", "b", "c"].map(|it| format!("%abs_{it} = tosa.abs %{it} : ({ty}) -> {ty}\n")).concat(),
        format!("return %abs_a, %abs_b, %abs_c : {ty}, {ty}, {ty}\n}}"),
    ];
    let folded = run(&["-p", FOLD], text.concat()).success();
    assert!(folded.contains("dense<1.000000e+00>"));
    assert_eq!(folded.matches("tosa.const").count(), 2);
}

#[test]
fn more_constants_than_stay_in_memory_are_written_whole() {
    const COUNT: usize = 16;
    let ty = "tensor<1x1024x1024xi32>";
    let tiled = |index| {
        let row = "tensor<1x1x1024xi32>";
        let data =
            random_hex(4096).replacen(|c: char| c.is_ascii_uppercase(), &format!("{index:X}"), 1);
        constant(&format!("c{index}"), &data, row)
            + &format!(
                "%t{index} = tosa.tile %c{index}, %times : ({row}, !tosa.shape<3>) -> {ty}\n"
            )
            + &format!("%x{} = tosa.add %x{index}, %t{index} : ({ty}, {ty}) -> {ty}\n", index + 1)
    };
    let body: String = (0..COUNT).map(tiled).collect();
    let times = shape("times", [1, 1024, 1]);
    let text =
        format!("func.func @main(%x0: {ty}) -> {ty} {{\n{times}{body}return %x{COUNT} : {ty}\n}}");
    let expected = tosa_file(&plainly_folded(&text));
    assert!(expected.len() > COUNT << 22);
    // The library has spilled, which the program cannot do in the second of these folders.
    // Through a pipe, since a fold of a mapped file would be deferred.
    for folder in [std::env::temp_dir(), "/no/such/folder".into()] {
        assert!(
            through_pipe(tosa_opt().env("TMPDIR", folder).args(["-p", FOLD, "--emit-tosa"]), &text)
                == expected
        );
    }
}

fn through_pipe(command: &mut Command, input: &str) -> Vec<u8> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap().stdout
}

#[test]
fn a_long_pipe_is_read_whole_with_or_without_a_temporary_folder() {
    let model = include_str!("../examples/scale.mlir");
    let text = format!("// {}\n{model}", "-".repeat(17 << 20));
    let expected = run(&[], model).success();
    for folder in [std::env::temp_dir(), "/no/such/folder".into()] {
        assert_eq!(through_pipe(tosa_opt().env("TMPDIR", folder), &text), expected.as_bytes());
    }
}

#[test]
fn a_copy_of_a_short_or_a_long_file_survives_the_file() {
    let model = model_of(&FOLDS[0], false);
    let expected = plainly_folded(&model).to_string();
    for padding in [0, 17 << 20] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("// {}\n{model}", "-".repeat(padding))).unwrap();
        let source = Source::copy("model.mlir", file.as_file()).unwrap();
        fs::write(&file, "").unwrap();
        let copied =
            Model::read(&source, &ReadOptions::default()).unwrap().remove(0).model.unwrap();
        assert!(copied.run_passes(FOLD).unwrap().to_string() == expected);
    }
}

/// As it is printed: many lists of numbers in changing types, and views of resources among them.
fn many_lists(extra: impl Fn(usize) -> String) -> String {
    let mut text = String::from("module {\n");
    for index in 0..1500 {
        let element = ["f32", "f32", "f32", "f16", "i32"][index % 5];
        let number = |at| match (index + at) % 9 + 1 {
            digit if element == "i32" => format!("-{digit}"),
            digit => format!("{digit}.500000e+00"),
        };
        let numbers = (0..40).map(number).collect::<Vec<_>>().join(", ");
        text += &format!(
            "  \"a.b\"() {{data = dense<[{numbers}]> : tensor<40x{element}>{}}} : () -> ()\n",
            extra(index)
        );
    }
    text + "}\n\n"
}

#[test]
fn many_ops_print_back_in_order() {
    let view = |index| format!(", view = dense_resource<r{}> : tensor<1xi8>", 99 - index / 15);
    let blobs: Vec<_> =
        (0..100).rev().map(|index| format!("      r{index}: \"0x0100000007\"")).collect();
    let with_resources = many_lists(view)
        + &format!(
            "{{-#\n  dialect_resources: {{\n    builtin: {{\n{}\n    }}\n  }}\n#-}}\n\n",
            blobs.join(",\n")
        );
    let with_distinct = many_lists(|index| format!(", id = distinct[{index}]<>"));
    for text in [with_resources, with_distinct] {
        assert!(run(&[], &text).success() == text);
    }
}

#[test]
fn an_error_in_one_of_many_lists_has_its_place() {
    let text = many_lists(|index| {
        if index == 700 { ", late = dense<[1.0, x]> : tensor<2xf32>" } else { "" }.into()
    });
    let error = run(&[], text).failure();
    assert!(error.starts_with("<stdin>:702:") && error.contains("found `x`"), "{error}");
}
