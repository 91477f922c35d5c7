use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-infer-shapes",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-infer-shapes is not available").into())
    },
};
