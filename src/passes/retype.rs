use super::PassDef;

pub static SIGNLESS: PassDef = PassDef {
    name: "tosa-convert-integer-type-to-signless",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module
            .op(module.root)
            .error("--tosa-convert-integer-type-to-signless is not available")
            .into())
    },
};

pub static NARROW_I64: PassDef = PassDef {
    name: "tosa-narrow-i64-to-i32",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-narrow-i64-to-i32 is not available").into())
    },
};

pub static NARROW_F64: PassDef = PassDef {
    name: "tosa-narrow-f64-to-f32",
    summary: "",
    options: &[],
    run: |module, _, _| {
        Err(module.op(module.root).error("--tosa-narrow-f64-to-f32 is not available").into())
    },
};
