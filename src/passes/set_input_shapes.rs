use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-set-input-shapes",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-set-input-shapes is not available").into())
    },
};
