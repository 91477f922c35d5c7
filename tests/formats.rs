//! The binary formats: round trips, damaged files, and what the command line says about them.

mod support;

use support::{feed, run, tosa_opt};
use tosa_opt::{EncodeOptions, Encoded, Model, PrintOptions, Release};

const ABS: &str = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}";
const CONTROL_FLOW: &str = include_str!("../lit/formats/tosa_control_flow.mlir");

fn bytes(file: Encoded) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.write(&mut bytes).unwrap();
    bytes
}

fn read(bytes: impl Into<Vec<u8>>) -> Model {
    Model::parse("input", bytes, None).unwrap()
}

fn with_locations(model: &Model) -> String {
    let mut options = PrintOptions::default();
    options.locations = true;
    let mut text = Vec::new();
    model.write_with(options, &mut text).unwrap();
    String::from_utf8_lossy(&text).into()
}

/// Each module of the lit suite that is valid as it stands.
fn lit_models() -> Vec<(String, Model)> {
    let mut models = Vec::new();
    for path in glob::glob("lit/**/*.mlir").unwrap().map(Result::unwrap) {
        let name = path.display().to_string();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let valid = text.split("// -----").flat_map(|chunk| Model::parse(&name, chunk, None));
        models.extend(valid.map(|model| (name.clone(), model)));
    }
    assert!(models.len() > 250, "only {} modules were read", models.len());
    models
}

#[test]
fn bytecode_of_every_version_reads_back_as_the_same_module() {
    let mut options = EncodeOptions::default();
    options.input_locations = true;
    let mut compared = 0;
    for (index, (name, model)) in lit_models().into_iter().enumerate() {
        let text = with_locations(&model);
        // The properties of another dialect's op may come back as attributes.
        let is_foreign = |line: &str| line.contains("<{") && !line.contains("\"tosa.");
        if text.lines().any(is_foreign) || text.contains("() <") && !text.contains("() <{") {
            continue;
        }
        for version in [6, index as u64 % 6] {
            let file = bytes(model.to_bytecode_with(Some(version), options).unwrap());
            let again =
                Model::parse("", file, None).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(with_locations(&again), text, "{name}, version {version}");
            assert_eq!(again.release(), model.release(), "{name}, version {version}");
        }
        compared += 1;
    }
    assert!(compared > 250, "only {compared} modules were compared");
}

#[test]
fn a_tosa_file_is_written_again_to_the_same_model() {
    let mut compared = 0;
    for (name, model) in lit_models() {
        let Ok(file) = model.to_tosa() else { continue };
        // A splat is written in full, which only small ones can afford.
        let mut room = vec![0; 1 << 20];
        if file.write(&mut room[..]).is_err() {
            continue;
        }
        let first =
            Model::parse("", bytes(file), None).unwrap_or_else(|error| panic!("{name}: {error}"));
        let second = read(bytes(first.to_tosa().unwrap()));
        assert_eq!(with_locations(&second), with_locations(&first), "{name}");
        compared += 1;
    }
    assert!(compared > 30, "only {compared} modules were compared");
}

#[test]
fn bytecode_converts_between_releases() {
    let text = ABS
        .replace("tosa.abs %x :", r#"tosa.reduce_max %x {axis = 0 : i32, nan_mode = "IGNORE"} :"#);
    let text = text
        .replace("-> tensor<2xf32>", "-> tensor<1xf32>")
        .replace("%0 : tensor<2", "%0 : tensor<1");
    let old = read(bytes(read(text).to_bytecode(None).unwrap()));
    assert_eq!(old.release(), Release::Llvm21);
    let new = read(bytes(old.convert(Release::Llvm22).unwrap().to_bytecode(None).unwrap()));
    assert!(new.to_string().contains("nan_mode = IGNORE"), "{new}");
}

fn with_producer(model: &Model, producer: &str) -> Vec<u8> {
    let file = bytes(model.to_bytecode(None).unwrap());
    let end = file.iter().position(|&byte| byte == 0).unwrap();
    // The resources are aligned to 1, so the name may have any length.
    [&file[..5], producer.as_bytes(), &file[end..]].concat()
}

#[test]
fn the_layout_overrules_the_producer() {
    let model = read(ABS).convert(Release::Llvm19).unwrap();
    assert_eq!(read(with_producer(&model, "MLIR20.0.0git")).release(), Release::Llvm19);
    assert_eq!(read(with_producer(&model, "SomeCompiler")).release(), Release::Llvm19);
}

#[test]
fn properties_are_never_guessed() {
    let attrs = r#"{operator_name = "a", domain_name = "b", implementation_attrs = "c"}"#;
    let custom = ABS.replace("tosa.abs %x", &format!("tosa.custom %x {attrs}"));
    let model = read(custom).convert(Release::Llvm19).unwrap();
    let error = run(&[], with_producer(&model, "SomeCompiler")).failure();
    assert!(error.contains("tosa.custom: its properties have no names in the file"), "{error}");
    let named = run(&["--input-version=19"], with_producer(&model, "SomeCompiler")).success();
    assert_eq!(named, model.to_string());
}

#[test]
fn a_damaged_file_gives_a_model_or_an_error_with_an_offset() {
    let model = read(CONTROL_FLOW);
    let mut random = fastrand::Rng::with_seed(0);
    for file in [model.to_bytecode(None), model.to_tosa()].map(|file| bytes(file.unwrap())) {
        for length in (8..file.len() - 8).step_by(7) {
            let error = Model::parse("cut", &file[..length], None).err().expect("it is cut short");
            assert!(error.to_string().starts_with("cut: byte "), "{error}");
        }
        let mut refused = 0;
        for _ in 0..1000 {
            let mut damaged = file.clone();
            damaged[random.usize(8..file.len())] = random.u8(..);
            match Model::parse("damaged", damaged, None) {
                Ok(model) => assert!(!model.to_string().is_empty()),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 300, "only {refused} were refused");
    }
}

/// A file of these attributes, each given by its numbers, and of no op.
fn bytecode_with(attrs: &[Vec<u16>]) -> Vec<u8> {
    let varints = |numbers: &[u16]| -> Vec<u8> {
        numbers.iter().flat_map(|it| (it << 2 | 2).to_le_bytes()).collect()
    };
    let count = attrs.len() as u16;
    let mut sizes = vec![count, 0, 0, count];
    sizes.extend(attrs.iter().map(|numbers| (2 * numbers.len() as u16) << 1 | 1));
    let sections = [
        (0, [varints(&[1, 8]), b"builtin\0".to_vec()].concat()),
        (1, varints(&[1, 0])),
        (2, varints(&attrs.concat())),
        (3, varints(&sizes)),
        (4, varints(&[0])),
    ];
    let section = |(id, data): &(u8, Vec<u8>)| {
        [vec![*id], varints(&[data.len() as u16]), data.clone()].concat()
    };
    [b"ML\xEFR\x01\0".to_vec(), sections.iter().flat_map(section).collect()].concat()
}

#[test]
fn attributes_that_never_end_are_refused() {
    const LIST: u16 = 0;
    const UNIT: u16 = 7;
    let chain = |length: u16, link: fn(u16) -> Vec<u16>| -> Vec<_> {
        (1..length).map(link).chain([vec![UNIT]]).collect()
    };
    assert_eq!(
        run(&[], bytecode_with(&chain(9, |next| vec![LIST, 1, next]))).success(),
        "module {\n}\n\n"
    );
    for (attrs, expected) in [
        (vec![vec![LIST, 1, 0]], "contains itself"),
        (chain(1000, |next| vec![LIST, 1, next]), "nesting is deeper"),
        (chain(60, |next| vec![LIST, 2, next, next]), "expand to more than the limit"),
        (vec![vec![LIST, 9999]], "9999 items cannot fit"),
    ] {
        let error = run(&[], bytecode_with(&attrs)).failure();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_a_tosa_file_cannot_hold_names_the_flag_that_mends_it() {
    let call = ABS.replace("tosa.abs %x", "call @f(%x)") + &ABS.replace("@main", "private @f");
    for (text, place, flags) in [
        (
            ABS.replace("f32", "f64"),
            "1:1",
            "--tosa-narrow-f64-to-f32=\"aggressive-rewrite convert-function-boundaries\"",
        ),
        (
            ABS.replace("f32", "ui8").replace("abs", "identity"),
            "1:1",
            "--tosa-convert-integer-type-to-signless",
        ),
        (call, "4:2", "--inline --symbol-dce"),
    ] {
        let error = run(&["--emit-tosa"], &text).failure();
        assert!(error.starts_with(&format!("<stdin>:{place}: error: ")), "{error}");
        assert!(error.contains(&format!("note: {flags} ")), "{error}");
        let flags = shlex::split(flags).unwrap();
        let flags: Vec<_> = flags.iter().map(String::as_str).chain(["--emit-tosa"]).collect();
        assert_eq!(&run(&flags, &text).success().as_bytes()[4..8], b"TOSA");
    }
}

#[test]
fn utf_16_reads_like_utf_8() {
    let text = format!("\u{feff}// Größe\r\n{}", ABS.replace('\n', "\r\n"));
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<_> = text.encode_utf16().flat_map(encode).collect();
        assert_eq!(run(&[], file).success(), run(&[], ABS).success());
    }
}

#[test]
fn text_that_mentions_tosa_early_is_text() {
    assert_eq!(run(&[], format!("//  TOSA\n{ABS}")).success(), run(&[], ABS).success());
}

#[test]
fn the_name_of_the_output_chooses_its_format_unless_a_flag_does() {
    let folder = tempfile::tempdir().unwrap();
    let write = |flags: &[&str]| {
        let outcome = feed(tosa_opt().current_dir(&folder).arg("-o").args(flags), ABS);
        let file = std::fs::read(folder.path().join(flags[0])).unwrap();
        (
            tosa_opt::Source::new("output", file).format().unwrap(),
            outcome.stderr.contains("warning"),
        )
    };
    use tosa_opt::Format::*;
    assert_eq!(write(&["a.mlirbc"]), (Bytecode, false));
    assert_eq!(write(&["A.TOSA"]), (Tosa, false));
    assert_eq!(write(&["b.mlirbc", "--output-version=19"]), (Bytecode, false));
    assert_eq!(write(&["c.mlirbc", "--target=tosa-1.0"]), (Bytecode, false));
    assert_eq!(write(&["a.txt"]), (Text, false));
    assert_eq!(write(&["b.tosa", "--emit-text"]), (Text, true));
    assert_eq!(write(&["c.tosa", "--emit-bytecode"]), (Bytecode, true));
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_no_binary() {
    let error = run(&["--emit-bytecode", "-o", "/dev/ptmx"], ABS).failure();
    assert!(error.contains("terminal"), "{error}");
}

#[test]
fn a_binary_file_holds_one_module() {
    let error = run(&["--emit-bytecode", "--split-input-file"], format!("{ABS}\n// -----\n{ABS}"))
        .failure();
    assert!(error.contains("holds one module"), "{error}");
}

#[test]
fn each_output_of_a_tosa_file_is_a_tensor_of_its_own() {
    let text = "func.func @main(%x: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
        return %x, %x : tensor<2xi8>, tensor<2xi8>
    }";
    let file = tosa_opt::Model::parse("", text, None).unwrap().to_tosa().unwrap();
    let mut bytes = Vec::new();
    file.write(&mut bytes).unwrap();
    let printed = run(&[], bytes).success();
    assert_eq!(printed.matches("tosa.identity %arg0").count(), 2, "{printed}");
    assert!(printed.contains("TosaOutput_0") && printed.contains("TosaOutput_1"), "{printed}");
}

#[test]
fn a_binary_file_that_went_through_utf_16_is_named() {
    for start in ["\u{feff}ML\u{ef}R\r", "\u{feff}\u{14}\0\0\0TOSA"] {
        let file: Vec<_> = start.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(run(&[], file).failure().contains("turned into UTF-16"));
    }
}
