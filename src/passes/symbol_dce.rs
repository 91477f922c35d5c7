use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "symbol-dce",
    summary: "",
    options: &[],
    run: |module, _, _| Err(module.op(module.root).error("--symbol-dce is not available").into()),
};
