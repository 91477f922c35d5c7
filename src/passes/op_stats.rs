use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "print-op-stats",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--print-op-stats is not available").into())
    },
};
