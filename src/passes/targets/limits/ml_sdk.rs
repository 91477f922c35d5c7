//! The limits of the model converter of Arm's ML SDK for Vulkan.

use super::{Limit, Limits};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param};
use crate::ir::Attr;

pub static LIMITS: Limits = Limits {
    program: "the model converter",
    rows: &[Limit {
        ops: &[Custom],
        is_hit_by: is_of_another_domain,
        complaint: "knows only the custom ops of Arm's own domains",
        mends: &[],
    }],
};

fn is_of_another_domain(op: Op) -> bool {
    let domain = op.attr(Param::DomainName).and_then(Attr::as_text);
    !domain.is_some_and(|domain| domain.starts_with(b"com.arm."))
}
