//! Passes that make a model smaller or faster.

pub mod affine;
pub mod canonicalize;
pub mod cse;
pub mod inline;
pub mod layout;
pub mod strip_debuginfo;
pub mod symbol_dce;
