use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-validate",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-validate is not available").into())
    },
};

pub static ATTACH_TARGET: PassDef = PassDef {
    name: "tosa-attach-target",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-attach-target is not available").into())
    },
};
