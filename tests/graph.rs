//! The library's ops and values, rewrites of the caller's own, and reduction.

use tosa_opt::{Attribute, Builder, Error, ErrorKind, Model, Op, Release, Tensor, Value};

fn example(name: &str) -> Model {
    Model::parse(name, std::fs::read(format!("examples/{name}")).unwrap(), None).unwrap()
}

fn first(model: &Model, name: &str) -> Op {
    model.ops().find(|op| op.name() == name).unwrap()
}

fn tosa_ops(model: &Model) -> Vec<String> {
    model.ops().filter_map(|op| op.name().strip_prefix("tosa.").map(String::from)).collect()
}

/// Replaces each op that is called `name`.
fn replace(
    model: &Model,
    name: &str,
    make: impl Fn(&Op, &mut Builder) -> Result<Value, Error>,
) -> Result<Model, Error> {
    model.rewrite(|op, build| {
        if op.name() == name { make(op, build).map(|value| Some(vec![value])) } else { Ok(None) }
    })
}

#[test]
fn a_walk_from_value_to_value() {
    let model = example("scale.mlir");
    let transpose = first(&model, "tosa.transpose");
    assert_eq!(transpose.to_string(), "%3 = tosa.transpose %2 : tensor<1x2xf32>");
    assert_eq!(transpose.origin().to_string(), "scale.mlir:10:8");
    assert_eq!(transpose.results()[0].users(), [first(&model, "tosa.mul")]);
    assert!(matches!(transpose.attribute("perms"), Ok(Some(Attribute::List(_)))));

    let reciprocal = transpose.operands()[0].producer().unwrap();
    assert_eq!(reciprocal.operands()[0].constant().unwrap().unwrap().shape(), [2, 1]);
    assert!(reciprocal.results()[0].constant().unwrap().is_none());
}

#[test]
fn a_handle_outlasts_a_change_of_its_model() {
    let model = example("scale.mlir");
    let before = first(&model, "tosa.mul");
    let folded = model.run_passes("tosa-layerwise-constant-fold").unwrap();
    assert_eq!(before.results()[0].name(), Some("%4"));
    assert_eq!(first(&folded, "tosa.mul").results()[0].name(), Some("%2"));
}

#[test]
fn parameters_go_where_the_release_keeps_them() {
    for (release, operands) in [(Release::Llvm19, 2), (Release::Llvm22, 1)] {
        let model = example("scale.mlir").convert(release).unwrap();
        let new = replace(&model, "tosa.transpose", |_, build| {
            let bytes = [3.0f32, 5.0].iter().flat_map(|it| it.to_le_bytes()).collect();
            let column = build.constant(&Tensor::new("f32", &[2, 1], bytes)?)?;
            build.op("tosa.transpose", [column]).with("perms", [1, 0]).value()
        });
        let new = new.unwrap();
        assert_eq!(first(&new, "tosa.transpose").operands().len(), operands);
        assert!(!tosa_ops(&new).contains(&"reciprocal".into()));
        let folded = new.run_passes("tosa-layerwise-constant-fold").unwrap().to_string();
        assert!(folded.contains("dense<[[3.000000e+00, 5.000000e+00]]>"), "{folded}");
    }
}

#[test]
fn an_invalid_rewrite_is_an_error_at_the_op() {
    let reshape = |op: &Op, build: &mut Builder| {
        build.op("tosa.reshape", op.inputs()).with("shape", [5]).value()
    };
    let error = replace(&example("gelu.mlir"), "tosa.erf", reshape).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Pass);
    assert_eq!(error.origin().unwrap().to_string(), "gelu.mlir:11:8");
}

#[test]
fn a_reduction_gets_only_smaller() {
    let mut sizes = Vec::new();
    let small = example("decoder.mlir").reduce(|candidate| {
        let fails = tosa_ops(candidate).contains(&"sigmoid".into());
        if fails {
            sizes.push(candidate.ops().len());
        }
        Ok::<_, Error>(fails)
    });
    assert_eq!(tosa_ops(&small.unwrap()), ["sigmoid"]);
    assert!(sizes.is_sorted_by(|earlier, later| earlier >= later), "{sizes:?}");
}
