use super::PassDef;

pub static PIPELINE: PassDef = PassDef {
    name: "tosa-to-linalg-pipeline",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-to-linalg-pipeline is not available").into())
    },
};

pub static LINALG: PassDef = PassDef {
    name: "tosa-to-linalg",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-to-linalg is not available").into())
    },
};

pub static LINALG_NAMED: PassDef = PassDef {
    name: "tosa-to-linalg-named",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-to-linalg-named is not available").into())
    },
};

pub static ARITH: PassDef = PassDef {
    name: "tosa-to-arith",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-to-arith is not available").into())
    },
};

pub static TENSOR: PassDef = PassDef {
    name: "tosa-to-tensor",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-to-tensor is not available").into())
    },
};

pub static SCF: PassDef = PassDef {
    name: "tosa-to-scf",
    summary: "",
    options: &[],
    run: |module, _, _| Err(module.op(module.root).error("--tosa-to-scf is not available").into()),
};
