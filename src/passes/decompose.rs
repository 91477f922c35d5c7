use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-optional-decompositions",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-optional-decompositions is not available").into())
    },
};
