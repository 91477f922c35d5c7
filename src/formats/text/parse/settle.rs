//! The last step of reading, once the release is known.

use crate::diagnostic::{Diagnostic, Position, Result};
use crate::dialect::{
    Form, Markers, Module, OpKind, Param, Presence, Release, Releases, lookup, sizes,
};
use crate::ir::{Attr, Elements, Name, OpId};
use crate::tensor::{ElementType, Tensor};

/// A module whose release is not decided yet.
#[derive(Clone)]
pub struct Parsed {
    pub module: Module,
    pub spellings: Vec<Spelling>,
    pub data_markers: Vec<Marker>,
    /// Whether `i1` data was read as bits where LLVM 24 would mean a byte.
    pub guessed_at_bools: bool,
}

/// Something in the text that only some releases write.
#[derive(Clone, Copy)]
pub struct Marker {
    pub position: Position,
    pub what: &'static str,
    pub releases: Releases,
}

/// How a TOSA op was written. For most ops it says enough, so that the graph need not be read.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub op: OpId,
    pub kind: OpKind,
    pub name: Name,
    pub is_custom: bool,
    /// Those in which its name and syntax exist.
    pub releases: Releases,
}

impl Spelling {
    fn is_custom_variable(&self) -> bool {
        self.is_custom && self.kind.def().form == Form::Variable
    }
}

impl Parsed {
    pub fn markers(&self, spelling: &Spelling) -> Markers {
        // A variable's text is the same in all releases, though its attributes are not.
        if spelling.kind.def().params.is_empty() || spelling.is_custom_variable() {
            return Markers { possible: spelling.releases, likely: spelling.releases };
        }
        self.module.op(spelling.op).markers(spelling.releases)
    }

    /// Completes the ops that were written between two releases and are valid in neither.
    pub fn complete_in_between_ops(&mut self) {
        for spelling in &mut self.spellings {
            let op = self.module.op(spelling.op);
            match spelling.kind {
                // LLVM 18 has the custom form, and still the old name.
                OpKind::IntDiv if spelling.releases.is_empty() && spelling.name == "tosa.div" => {
                    spelling.releases = Release::Llvm19.into();
                }
                // Before LLVM 17 there was no `acc_type`.
                OpKind::AvgPool2d if op.operands().len() == 1 => {
                    if op.attrs().get("acc_type").is_none()
                        && let Some(ty) = op.kind().accumulator(op.input(0).ty())
                    {
                        self.module[spelling.op].attrs.set("acc_type", Attr::Type(ty.into()));
                    }
                }
                _ => {}
            }
        }
    }

    /// Reads every op as one of `release`.
    pub fn settle(mut self, release: Release) -> Result<Module> {
        self.label_all(release);
        match self.spellings.iter().find(|spelling| !spelling.releases.contains(release)) {
            Some(spelling) => Err(self.misspelling(spelling, release)),
            None => Ok(self.finish()),
        }
    }

    /// Reads each op as one of the release that fits it and is nearest to `near`.
    pub fn settle_each(mut self, near: Release) -> Module {
        self.label_all(near);
        for spelling in &self.spellings {
            let op = self.module.op(spelling.op);
            // The custom form came a little before the attributes that go with it.
            let choices = [
                self.markers(spelling).likely,
                op.markers(op.def().releases).likely,
                op.def().releases,
            ];
            let fitting = choices.into_iter().find(|releases| !releases.is_empty());
            let distance = |release: &Release| (*release as u8).abs_diff(near as u8);
            let release = fitting.and_then(|all| all.iter().min_by_key(distance)).unwrap_or(near);
            self.module[spelling.op].kind.release = release;
            // What a pass builds from an old op need not be valid in a newer release.
            self.module.release = self.module.release.min(release);
        }
        self.finish()
    }

    fn label_all(&mut self, release: Release) {
        if std::mem::replace(&mut self.module.release, release) == release {
            return;
        }
        for op in self.module.op_ids().into_iter().chain([self.module.root]) {
            self.module[op].kind.release = release;
        }
    }

    fn finish(mut self) -> Module {
        for spelling in &self.spellings {
            if spelling.is_custom_variable() {
                settle_variable(&mut self.module, spelling.op);
            }
            if spelling.kind.def().all_slots().any(|slot| slot.presence == Presence::Defaulted) {
                drop_defaults(&mut self.module, spelling.op);
            }
        }
        self.module
    }

    fn misspelling(&self, spelling: &Spelling, release: Release) -> Diagnostic {
        let (op, name) = (self.module.op(spelling.op), spelling.name);
        let is_named_so =
            lookup(name.as_bytes()).is_some_and(|(_, releases)| releases.contains(release));
        let message = match op.def() {
            def if !def.releases.contains(release) => format!("LLVM {release} has no op {name}"),
            _ if !is_named_so => format!("LLVM {release} calls {name} {}", op.name()),
            def if !def.custom_in.contains(release) => {
                format!("LLVM {release} has {name} only in generic form")
            }
            _ => format!("{name} is written as in {}, not as in LLVM {release}", spelling.releases),
        };
        Diagnostic::new(op.origin().position, message)
    }
}

/// The custom form was read into `sym_name` and a whole tensor `type`.
fn settle_variable(module: &mut Module, id: OpId) {
    let op = module.op(id);
    let slot = |param| op.def().slots(op.release()).find(|slot| slot.param == param);
    let (name, shape, ty) = (slot(Param::SymName), slot(Param::VarShape), op.variable_type());
    let attrs = &mut module[id].attrs;
    if let (Some(slot), Some(symbol)) = (name, attrs.remove("sym_name")) {
        attrs.set(slot.name, symbol);
    }
    if let (Some(slot), Some(ty)) = (shape, ty)
        && let Some(dims) = ty.dims()
    {
        attrs.set(
            slot.name,
            Elements::dense(Tensor::from_ints(ElementType::Index, &sizes(dims))).into(),
        );
        attrs.set("type", Attr::Type(ty.element()));
    }
}

/// So that two ops are equal whether or not they spell out a default.
fn drop_defaults(module: &mut Module, id: OpId) {
    let op = module.op(id);
    for slot in op.def().slots(op.release()).filter(|slot| slot.presence == Presence::Defaulted) {
        if module[id]
            .attrs
            .get(slot.name)
            .is_some_and(|attr| slot.accepts(attr) && slot.is_default(attr))
        {
            module[id].attrs.remove(slot.name);
        }
    }
}
