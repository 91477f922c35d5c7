use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-reduce-transposes",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-reduce-transposes is not available").into())
    },
};
