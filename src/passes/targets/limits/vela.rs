//! Vela's limits, on every Ethos-U and on the U55 alone.

use super::{Limit, Limits, always};
use crate::dialect::OpKind::*;

pub static ON_ANY_NPU: Limits = Limits {
    program: "Vela",
    rows: &[Limit {
        ops: &[Custom],
        is_hit_by: always,
        complaint: "has no custom ops",
        mends: &[],
    }],
};

pub static ON_THE_U55: Limits = Limits {
    program: "the Ethos-U55",
    rows: &[Limit {
        ops: &[Gather, Scatter],
        is_hit_by: always,
        complaint: "cannot index by data",
        mends: &[],
    }],
};
