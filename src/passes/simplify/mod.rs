//! Passes that make a model smaller or faster.

pub mod affine;
pub mod canonicalize;
pub mod cse;
pub mod fuse_conv_affine;
pub mod inline;
pub mod peephole;
pub mod reduce_reshapes;
pub mod reduce_transposes;
pub mod strip_debuginfo;
pub mod symbol_dce;
