use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-arith-const-to-tosa-const",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module
            .op(module.root)
            .error("--tosa-arith-const-to-tosa-const is not available")
            .into())
    },
};
