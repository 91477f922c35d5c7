use super::PassDef;

pub static PASS: PassDef = PassDef {
    name: "tosa-fuse-conv-affine",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-fuse-conv-affine is not available").into())
    },
};
