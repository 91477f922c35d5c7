use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-optimize",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-optimize is not available").into())
    },
};
