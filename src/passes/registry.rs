//! The passes that can be asked for by name.

use super::convert::downgrade;
use super::inspect::{extract, op_stats, validate, view_op_graph};
use super::legalize::{
    arith_const, decompose, for_target, infer_shapes, make_broadcastable, retype, scale_reciprocal,
    set_input_shapes,
};
use super::simplify::{
    canonicalize, cse, fuse_conv_affine, inline, reduce_transposes, strip_debuginfo, symbol_dce,
};
use super::{Pass, PassDef, fold, lower, optimize};

/// Every pass, in the order that `--help` lists them.
pub static REGISTRY: &[&PassDef] = &[
    &fold::PASS,
    &optimize::PASS,
    &canonicalize::PASS,
    &cse::PASS,
    &inline::PASS,
    &symbol_dce::PASS,
    &strip_debuginfo::PASS,
    &infer_shapes::PASS,
    &set_input_shapes::PASS,
    &set_input_shapes::WITHOUT_INFERENCE,
    &make_broadcastable::PASS,
    &decompose::PASS,
    &reduce_transposes::PASS,
    &fuse_conv_affine::PASS,
    &scale_reciprocal::PASS,
    &retype::SIGNLESS,
    &retype::NARROW_I64,
    &retype::NARROW_F64,
    &arith_const::PASS,
    &downgrade::PASS,
    &for_target::PASS,
    &validate::PASS,
    &validate::ATTACH_TARGET,
    &lower::PIPELINE,
    &lower::LINALG,
    &lower::LINALG_NAMED,
    &lower::ARITH,
    &lower::TENSOR,
    &lower::SCF,
    &lower::ML_PROGRAM,
    &extract::PASS,
    &view_op_graph::PASS,
    &op_stats::PASS,
];

impl Pass {
    /// Whether it needs [`super::Context::value_names`], which take a while to gather.
    pub fn names_values(&self) -> bool {
        self.def.name == extract::PASS.name
    }
}
