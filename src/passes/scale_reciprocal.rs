use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-scale-reciprocal",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-scale-reciprocal is not available").into())
    },
};
