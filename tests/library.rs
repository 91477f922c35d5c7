//! The public items, as a program that embeds `tosa-opt` uses them.

use tosa_opt::{
    CompareOptions, ErrorKind, Grade, Inspection, Model, PassLog, Pipeline, Release, Setting,
    Severity, Tensor,
};

const FOLD: &str = "tosa-layerwise-constant-fold";

/// Gives `abs(w)` and `x + abs(w)`, where `w` is `[-1, 2]`.
const SMALL_MODEL: &str = r#"
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %w = "tosa.const"() <{values = dense_resource<w> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = tosa.abs %w : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.add %x, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}
{-# dialect_resources: { builtin: { w: "0x04000000FFFFFFFF02000000" } } #-}"#;

fn parse(text: &str) -> Model {
    Model::parse("model.mlir", text, None).unwrap()
}

fn integers(values: &[i32]) -> Tensor {
    let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
    Tensor::new("i32", &[values.len()], bytes).unwrap()
}

fn logs(pipeline: &Pipeline, text: &str) -> Vec<PassLog> {
    let mut logs = Vec::new();
    pipeline.run(parse(text), |log, _| logs.push(log)).unwrap();
    logs
}

/// A weight that is too large to fold unless its resource is freed.
fn large_resource() -> String {
    let ty = "tensor<100000xi32>";
    let data = "FFFFFFFF02000000".repeat(50_000);
    format!(
        r#"func.func @main() -> {ty} {{
             %w = "tosa.const"() <{{values = dense_resource<w> : {ty}}}> : () -> {ty}
             %0 = tosa.abs %w : ({ty}) -> {ty}
             return %0 : {ty}
           }}
           {{-# dialect_resources: {{ builtin: {{ w: "0x04000000{data}" }} }} #-}}"#
    )
}

#[test]
fn a_clone_folds_like_the_original_and_leaves_it_alone() {
    let alone = parse(&large_resource()).run_passes(FOLD).unwrap().to_string();
    assert!(!alone.contains("tosa.abs"));

    let original = parse(&large_resource());
    let before = original.to_string();
    assert!(original.clone().run_passes(FOLD).unwrap().to_string() == alone);
    assert!(original.to_string() == before);
}

#[test]
fn two_threads_work_on_clones_of_one_model() {
    let model = parse(&large_resource());
    let fold = || model.clone().run_passes(FOLD).unwrap().to_string();
    let texts = std::thread::scope(|scope| {
        let threads = [scope.spawn(fold), scope.spawn(|| tosa_opt::on_one_thread(fold))];
        threads.map(|thread| thread.join().unwrap())
    });
    assert!(texts[0] == texts[1] && !texts[0].contains("tosa.abs"));
}

#[test]
fn one_thread_takes_a_closure_that_cannot_be_sent() {
    let text = std::rc::Rc::new(SMALL_MODEL);
    let fold =
        || -> Result<Model, Box<dyn std::error::Error>> { Ok(parse(&text).run_passes(FOLD)?) };
    assert!(!tosa_opt::on_one_thread(fold).unwrap().to_string().contains("tosa.abs"));
}

#[test]
fn a_cancelled_pipeline_starts_no_other_pass() {
    let pipeline = Pipeline::parse("cse,canonicalize").unwrap();
    let mut passes = Vec::new();
    let outcome = pipeline.run(parse(SMALL_MODEL), |log, _| {
        passes.push(log.pass);
        pipeline.cancellation.cancel();
    });
    assert_eq!(outcome.err().unwrap().kind(), ErrorKind::Cancelled);
    assert_eq!(passes, ["cse"]);
}

#[test]
fn a_cancelled_run_starts_no_other_op() {
    let model = parse(SMALL_MODEL);
    let inspection = Inspection::default();
    let cancellation = inspection.cancellation.clone();
    let mut ops = 0;
    let main = model.function(None).unwrap();
    let outcome = main.run_inspected(&[integers(&[10, 20])], inspection, |_| {
        ops += 1;
        cancellation.cancel();
    });
    assert_eq!((outcome.unwrap_err().kind(), ops), (ErrorKind::Cancelled, 1));
}

#[test]
fn a_cancelled_comparison_has_no_verdict() {
    let model = parse(SMALL_MODEL);
    let options = CompareOptions::default();
    let equivalence = model.compare(&model, &options, |_| options.cancellation.cancel());
    assert_eq!(equivalence.verdict.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_syntax_error_has_a_line_and_a_column() {
    let error = Model::parse("bad.mlir", "module {\n  %0 = tosa.nope", None).err().unwrap();
    let origin = error.origin().unwrap();
    assert_eq!(origin.file(), "bad.mlir");
    assert_eq!((origin.offset(), origin.line_and_column()), (16, Some((2, 8))));
    assert_eq!(error.messages()[0].severity, Severity::Error);
    assert!(error.to_string().starts_with(&format!("bad.mlir:2:8: error: {}", error.message())));
}

#[test]
fn a_verifier_error_names_its_op() {
    let text = SMALL_MODEL.replace(
        "tosa.abs %w : (tensor<2xi32>)",
        "tosa.clz %w, %w : (tensor<2xi32>, tensor<2xi32>)",
    );
    let error = Model::parse("bad.mlir", text, Some(Release::Llvm22)).err().unwrap();
    assert_eq!(error.origin().unwrap().op(), Some("tosa.clz"));
}

#[test]
fn a_function_runs_on_tensors() {
    let model = parse(SMALL_MODEL);
    let main = model.function(None).unwrap();
    let results = main.run(&[integers(&[10, 20])]).unwrap();
    assert_eq!(results[1].element_type(), "i32");
    assert_eq!(results[1].shape(), [2]);
    assert_eq!(results[1].to_bytes().unwrap(), integers(&[11, 22]).to_bytes().unwrap());
    assert!(main.run(&[integers(&[10])]).is_err());
}

#[test]
fn equivalence_tells_a_folded_model_from_a_changed_one() {
    let pipeline = Pipeline::parse(FOLD).unwrap();
    let model = parse(SMALL_MODEL);
    let folded = model.clone().run_passes(FOLD).unwrap();
    let same = pipeline.check_equivalence(&model, &folded, |_| {});
    assert!(same.verdict.is_ok());
    assert_eq!(same.differences.len(), 2);

    let changed = parse(&SMALL_MODEL.replace("tosa.add", "tosa.sub"));
    assert!(pipeline.check_equivalence(&model, &changed, |_| {}).verdict.is_err());
}

#[test]
fn a_report_counts_ops_and_says_why_one_stays() {
    let text = large_resource()
        .replace("-> tensor<100000xi32> {", "-> (tensor<100000xi32>, tensor<100000xi32>) {")
        .replace("return %0 :", "return %0, %w : tensor<100000xi32>,");
    let pipeline = Pipeline::parse(FOLD).unwrap();
    let (_, report) = pipeline.run_with_report(parse(&text), |_, _| {}).unwrap();
    assert_eq!(report.before.constant_bytes, 400_000);
    assert_eq!(report.after.ops["tosa.abs"], 1);
    assert_eq!(report.leftovers.len(), 1);
    assert_eq!(report.leftovers[0].origin.op(), Some("tosa.abs"));
}

#[test]
fn each_pass_logs_its_output_and_its_rewrites() {
    let mut pipeline = Pipeline::parse(&format!("{FOLD},print-op-stats")).unwrap();
    pipeline.records_rewrites = true;
    let logs = logs(&pipeline, SMALL_MODEL);
    let [fold] = &logs[0].rewrites[..] else { panic!("{:?}", logs[0].rewrites) };
    assert_eq!((fold.rule, fold.grade, &fold.refusal), ("fold", Grade::Exact, &None));
    assert_eq!(fold.origin.line_and_column(), Some((4, 8)));
    assert!(logs[1].output.contains("tosa.add") && !logs[1].output.contains("tosa.abs"));
}

#[test]
fn an_error_says_which_part_of_the_work_has_failed() {
    let model = parse(SMALL_MODEL);
    let main = model.function(None).unwrap();
    let divides = parse(&SMALL_MODEL.replace("tosa.add %x, %0", "tosa.intdiv %0, %x"));
    let doubles =
        parse("func.func @f(%x: tensor<2xf64>) -> tensor<2xf64> { return %x : tensor<2xf64> }");
    let for_floats_only =
        "tosa-attach-target{profiles=pro_fp},tosa-validate{strict-op-spec-alignment}";
    let errors = [
        (ErrorKind::Request, Pipeline::parse("no-such-pass").err()),
        (ErrorKind::Request, model.function(Some("absent")).err()),
        (ErrorKind::Request, main.run(&[integers(&[1, 2, 3])]).err()),
        (ErrorKind::Input, Model::parse("model.mlir", "func.func @", None).err()),
        (ErrorKind::Pass, model.clone().run_passes(for_floats_only).err()),
        (ErrorKind::Evaluation, divides.function(None).unwrap().run(&[integers(&[0, 1])]).err()),
        (ErrorKind::Output, doubles.to_tosa().err()),
    ];
    for (kind, error) in errors {
        let error = error.unwrap_or_else(|| panic!("expected an error of the kind {kind}"));
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_remedy_is_a_setting_that_the_caller_puts_in_its_own_words() {
    let error = Model::parse("model.mlir", SMALL_MODEL, Some(Release::Llvm19)).err().unwrap();
    assert_eq!(error.remedy(), Some(&Setting::InputRelease(Some(22))));
    assert!(error.to_string().ends_with("pass 22 as the input's release"), "{error}");
    let error = error.worded(|_| "the third button".into());
    assert!(error.to_string().ends_with("pass the third button"), "{error}");
}

#[test]
fn distinct_attributes_stay_apart_in_a_block_that_threads_could_print() {
    let op = |id| format!("\"test.op\"() {{id = distinct[{id}]<>}} : () -> ()\n");
    let model = Model::parse("long.mlir", (0..5000).map(op).collect::<String>(), None).unwrap();
    for local_scope in [false, true] {
        let mut options = tosa_opt::PrintOptions::default();
        options.local_scope = local_scope;
        let mut text = Vec::new();
        model.write_with(options, &mut text).unwrap();
        assert!(String::from_utf8(text).unwrap().contains("distinct[4999]"));
    }
}
