use super::PassDef;
use crate::dialect::Release;

/// What `--output-version=N` runs, after all other passes, with the option `version=N`.
pub static PASS: PassDef = PassDef {
    name: "output-version",
    summary: "",
    options: &[super::OptionDef::new("version", super::OptionKind::Integer, "22")],
    run: |module, _, _| Err(module.op(module.root).error("conversion is not available").into()),
};

impl super::Pass {
    pub fn conversion(release: Release) -> Self {
        let options = super::Options::parse(PASS.options, &format!("version={release}"))
            .expect("a release is a number");
        Self { def: &PASS, options }
    }
}
