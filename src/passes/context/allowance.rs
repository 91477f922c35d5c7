//! How much larger the rewrites that compute constants may make a module, over a whole run.

use crate::dialect::Module;
use crate::rewrite::Splats;

/// The allowance is this many bytes, or one in [`SHARE`] of the constant bytes if that is more.
const LEAST_ALLOWANCE: usize = 256 << 10;
const SHARE: usize = 100;

#[derive(Clone, Copy)]
pub struct FoldOptions {
    /// Widens the allowance, and lets a large result add this many bytes.
    pub max_growth: usize,
    pub folds_groups: bool,
    /// Whether a reduction folds although its input has other users.
    pub reduces_shared: bool,
    /// Whether the model is on its way to a consumer. Then weights stay as narrow as they are, a
    /// widening `rescale` stays with its user, and no rule hides a NaN or an infinity.
    pub is_for_consumer: bool,
}

impl Default for FoldOptions {
    fn default() -> Self {
        Self { max_growth: 0, folds_groups: true, reduces_shared: false, is_for_consumer: false }
    }
}

#[derive(Clone, Default)]
pub struct Allowance {
    /// The bytes that rewrites have added, less those that they have freed.
    net_growth: i128,
    /// That when the present pass began, and the `max_growth` of that pass.
    before_pass: i128,
    widened_by: usize,
    /// What earlier passes have added on the strength of their `max_growth`.
    excused: i128,
    /// The module's constants are counted only once this is needed.
    bytes: Option<usize>,
}

/// The allowance as one pass sees it.
pub struct Room<'a> {
    pub allowance: &'a mut Allowance,
    pub max_growth: usize,
    pub splats: Splats,
}

impl Allowance {
    /// By how many bytes the allowance would be overdrawn if a rewrite added `growth` more.
    pub fn shortfall(&mut self, module: &Module, growth: usize) -> usize {
        let total = self.net_growth + growth as i128;
        if growth == 0 || total <= LEAST_ALLOWANCE as i128 {
            return 0;
        }
        saturated(total - self.limit(module) as i128)
    }

    /// What the last pass has added counts against its own `max_growth` first, so that this option
    /// takes no room from the next.
    pub fn begin_pass(&mut self) {
        let excused = (self.net_growth - self.before_pass).clamp(0, self.widened_by as i128);
        self.net_growth -= excused;
        self.excused += excused;
        self.before_pass = self.net_growth;
        self.widened_by = 0;
    }

    fn limit(&mut self, module: &Module) -> usize {
        *self.bytes.get_or_insert_with(|| {
            let before_folding = module.constant_bytes() as i128 - self.net_growth - self.excused;
            LEAST_ALLOWANCE.max(saturated(before_folding) / SHARE)
        })
    }
}

impl Room<'_> {
    /// How many more bytes may be added.
    pub fn left(&mut self, module: &Module) -> usize {
        let limit = self.allowance.limit(module) as i128 + self.max_growth as i128;
        saturated(limit - self.allowance.net_growth)
    }

    /// For a rewrite that has been applied.
    pub fn record(&mut self, added: usize, freed: usize) {
        let net = growth(added, freed) as i128 - freed.saturating_sub(added) as i128;
        self.allowance.net_growth += net;
        self.allowance.widened_by = self.allowance.widened_by.max(self.max_growth);
    }
}

/// By how much a rewrite that adds `added` bytes and frees `freed` makes the module larger.
pub fn growth(added: usize, freed: usize) -> usize {
    /// One element takes no more room than the op that it replaces.
    const ONE_ELEMENT: usize = 8;
    if added <= ONE_ELEMENT { 0 } else { added.saturating_sub(freed) }
}

fn saturated(bytes: i128) -> usize {
    bytes.clamp(0, usize::MAX as i128) as usize
}
