//! Checks an op against its row: its release, its counts, and its attributes' kinds.

use std::ops::RangeInclusive;

use super::require;
use crate::diagnostic::{Result, counted};
use crate::dialect::{Op, Presence};

pub fn check(op: Op) -> Result<()> {
    let def = op.def();
    let release = op.release();
    let data = &op.module[op.id];
    check_count(op, "operand", def.operand_counts(release), op.operands().len())?;
    check_count(op, "result", def.result_counts(), op.results().len())?;
    check_count(op, "region", def.regions..=def.regions, data.regions().len())?;
    check_count(op, "successor", def.successors..=def.successors, data.successors().len())?;
    if def.grouping.is_some() {
        return Ok(()); // A core dialect's op, whose properties are for its own tools to judge.
    }
    for slot in def.slots(release) {
        let (Some(name), expected) = (slot.attr_name(), slot.place) else { continue };
        match op.attrs().get(name) {
            Some(attr) => require!(
                op,
                slot.accepts(attr),
                "`{name}` must be {expected} in LLVM {release}, found {attr}"
            ),
            None => require!(
                op,
                slot.presence != Presence::Required,
                "LLVM {release} needs the attribute `{name}`, which is {expected}"
            ),
        }
    }
    Ok(())
}

fn check_count(op: Op, noun: &str, allowed: RangeInclusive<usize>, found: usize) -> Result<()> {
    let expected = || match (*allowed.start(), *allowed.end()) {
        (least, usize::MAX) => format!("at least {}", counted(least, noun)),
        (least, most) if least < most => format!("{least} or {}", counted(most, noun)),
        (count, _) => counted(count, noun),
    };
    require!(
        op,
        allowed.contains(&found),
        "expected {} in LLVM {}, found {found}",
        expected(),
        op.release()
    );
    Ok(())
}
