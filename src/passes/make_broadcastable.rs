use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-make-broadcastable",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-make-broadcastable is not available").into())
    },
};
