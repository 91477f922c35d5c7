use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "view-op-graph",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--view-op-graph is not available").into())
    },
};
