//! What `mlir-opt` calls each pass in its dumps, and whether it runs that on each function.

use crate::passes::context::{Anchor, Pass};

/// A pass's name, its title in LLVM 22, and what it runs on unless a pipeline says otherwise.
const COUNTERPARTS: &[(&str, &str, Anchor)] = &[
    ("canonicalize", "Canonicalizer", Anchor::Module),
    ("cse", "CSE", Anchor::Module),
    ("inline", "Inliner", Anchor::Module),
    ("strip-debuginfo", "StripDebugInfo", Anchor::Module),
    ("symbol-dce", "SymbolDCE", Anchor::Module),
    ("tosa-arith-const-to-tosa-const", "TosaArithConstantToTosaConstPass", Anchor::Function),
    ("tosa-convert-integer-type-to-signless", "TosaConvertIntegerTypeToSignless", Anchor::Function),
    ("tosa-infer-shapes", "TosaInferShapesPass", Anchor::Function),
    ("tosa-layerwise-constant-fold", "TosaLayerwiseConstantFoldPass", Anchor::Function),
    ("tosa-make-broadcastable", "TosaMakeBroadcastablePass", Anchor::Function),
    ("tosa-narrow-f64-to-f32", "TosaNarrowF64ToF32Pass", Anchor::Function),
    ("tosa-narrow-i64-to-i32", "TosaNarrowI64ToI32Pass", Anchor::Function),
    ("tosa-optional-decompositions", "TosaOptionalDecompositionsPass", Anchor::Function),
    ("tosa-reduce-transposes", "TosaReduceTransposes", Anchor::Function),
    ("tosa-to-arith", "TosaToArithPass", Anchor::Module),
    ("tosa-to-mlprogram", "TosaToMLProgram", Anchor::Module),
    ("tosa-to-scf", "TosaToSCFPass", Anchor::Module),
    ("tosa-to-tensor", "TosaToTensorPass", Anchor::Module),
    ("tosa-validate", "TosaValidation", Anchor::Module),
];

/// A pass that is not in the table has its name in camel case.
pub fn title(pass: &Pass) -> String {
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    match COUNTERPARTS.iter().find(|(name, ..)| *name == pass.name) {
        Some(&(_, title, _)) => title.into(),
        None => pass.name.split('-').map(capitalized).collect(),
    }
}

/// What `mlir-opt` would nest `pass` under.
pub fn nesting(pass: &Pass) -> &[Anchor] {
    let is_for_functions =
        COUNTERPARTS.iter().any(|&(name, _, on)| name == pass.name && on == Anchor::Function);
    if is_for_functions && pass.anchors.is_empty() { &[Anchor::Function] } else { &pass.anchors }
}
