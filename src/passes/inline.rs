use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "inline",
    summary: "",
    options: &[],
    run: |module, _, _| Err(module.op(module.root).error("--inline is not available").into()),
};
