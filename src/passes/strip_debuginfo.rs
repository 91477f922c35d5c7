use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "strip-debuginfo",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--strip-debuginfo is not available").into())
    },
};
