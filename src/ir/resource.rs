//! Named blobs of constant data, and how often a graph uses each.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Attr, Text};
use crate::tensor::{Buffer, Workspace};

/// A blob with a name that is unique in its module. Several constants may view it, each with its
/// own type.
#[derive(Debug)]
pub struct Resource {
    pub name: Text,
    /// Set when the reader reaches it, which may be after its uses. A file need not have it at all.
    pub blob: OnceLock<Blob>,
}

#[derive(Clone, Debug)]
pub struct Blob {
    pub alignment: u32,
    pub data: Buffer,
    /// It stores the data of a view that has to unpack them.
    pub workspace: Workspace,
}

/// How many attributes of a graph's ops view each resource. The graph keeps it up to date.
#[derive(Clone, Default)]
pub struct ResourceTable {
    uses: HashMap<Text, usize>,
}

impl ResourceTable {
    pub fn uses(&self, resource: &Resource) -> usize {
        self.uses.get(&resource.name).copied().unwrap_or(0)
    }

    /// The name of each resource that is viewed, or has been, in no order.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        self.uses.keys()
    }

    /// Counts the views in `attr`. A reader also calls this for an attribute inside a type or a
    /// location, and never takes those uses back, so such a resource is never counted as freed.
    pub fn add_uses(&mut self, attr: &Attr) {
        each_resource(attr, |resource| *self.uses.entry(resource.name.clone()).or_default() += 1);
    }

    pub(super) fn remove_uses(&mut self, attr: &Attr) {
        each_resource(attr, |resource| {
            *self.uses.get_mut(&resource.name).expect("each view was counted") -= 1;
        });
    }
}

#[inline]
fn each_resource(attr: &Attr, mut visit: impl FnMut(&Resource)) {
    let mut visit_view = |attr: &Attr| {
        if let Some(resource) = attr.as_elements().and_then(|elements| elements.resource()) {
            visit(resource);
        }
    };
    match attr {
        Attr::List(_) | Attr::Dictionary(_) | Attr::Distinct(..) => attr.walk(&mut visit_view),
        _ => visit_view(attr),
    }
}
