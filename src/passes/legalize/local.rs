//! The passes that only choose some local rules.

use crate::dialect::Module;
use crate::passes::context::Context;
use crate::passes::rules::{broadcasts, casts, clamp, constants, element_types, empty, sizes};
use crate::rewrite::Patterns;

/// `tosa-make-broadcastable`: gives the inputs of an elementwise op the same rank.
pub fn make_broadcastable(module: &mut Module, context: &mut Context) {
    static RULES: Patterns = Patterns::new(&[broadcasts::EQUALIZE_RANKS]);
    context.rewriter(module).run_patterns(&RULES);
}

/// `tosa-arith-const-to-tosa-const`: turns the constants that TOSA can hold into its own.
pub fn own_constants(module: &mut Module, context: &mut Context) {
    static RULES: Patterns = Patterns::new(&[constants::ARITH_CONST_TO_TOSA_CONST]);
    context.rewriter(module).run_patterns(&RULES);
}

/// Replaces each -1 in a shape with the size that it stands for.
pub fn spell_out_sizes(module: &mut Module, context: &mut Context) {
    static RULES: Patterns = Patterns::new(&[sizes::SPELL_OUT_SIZES]);
    context.rewriter(module).run_patterns_once(&RULES);
}

/// Takes the tensors without elements out of the ops that read them.
pub fn drop_empty_tensors(module: &mut Module, context: &mut Context) {
    static RULES: Patterns = Patterns::new(&[empty::WITHOUT_EMPTY_INPUTS]);
    // A sweep also drops dead ops, and a legal module is to stay as it is.
    if module.ops().any(|op| op.operands().chain(op.results()).any(empty::is_empty)) {
        context.rewriter(module).sweep(|rewriter, op| _ = rewriter.try_patterns(op, &RULES));
    }
}

/// Turns `INEXACT_ROUND` into `SINGLE_ROUND`.
pub fn round_once(module: &mut Module, context: &mut Context) {
    static RULES: Patterns = Patterns::new(&[element_types::ROUND_ONCE]);
    context.rewriter(module).run_patterns_once(&RULES);
}

/// Rewrites the ops on element types that no profile has them for.
pub fn mend_element_types(module: &mut Module, context: &mut Context) {
    // TOSA has a clamp for narrow integers, so a pair of extrema need not be widened.
    static FIRST: Patterns = Patterns::new(&[clamp::EXTREMA_AS_CLAMP]);
    static RULES: Patterns = Patterns::new(&[
        casts::CAST_TO_SAME_ELEMENTS,
        casts::CAST_IN_TWO_STEPS,
        clamp::CLAMP_AS_EXTREMA,
        element_types::LOGICAL_OP_ON_BOOLS,
        element_types::COMPUTE_IN_I32,
    ]);
    // A sweep also drops dead ops, and a legal module is to stay as it is.
    if module.ops().any(|op| RULES.matches(op)) {
        for patterns in [&FIRST, &RULES] {
            context.rewriter(module).sweep(|rewriter, op| _ = rewriter.try_patterns(op, patterns));
        }
    }
}
