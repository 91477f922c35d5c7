//! How much larger the rewrites that compute constants may make a module, over a whole run.

use crate::dialect::Module;

/// Only a result of up to this many bytes may be larger than what it frees, unless `max-growth`
/// says otherwise.
pub const SMALL_RESULT: usize = 64 << 10;
/// The allowance is this many bytes, or one in [`SHARE`] of the constant bytes if that is more.
const LEAST_ALLOWANCE: usize = 256 << 10;
const SHARE: usize = 100;

/// What folding carries from one pass to the next, and on to the report.
#[derive(Clone, Default)]
pub struct FoldState {
    /// Those of the last fold.
    pub settings: FoldSettings,
    pub allowance: Allowance,
}

impl FoldState {
    /// How many more bytes may be added.
    pub fn room(&mut self, module: &Module) -> usize {
        let limit = self.allowance.limit(module) as i128 + self.settings.max_growth as i128;
        saturated(limit - self.allowance.net_growth)
    }
}

#[derive(Clone, Copy)]
pub struct FoldSettings {
    pub max_growth: usize,
    pub folds_groups: bool,
    /// Whether a reduction folds although its input has other users.
    pub reduces_shared: bool,
    pub keeps_quantization: bool,
}

impl Default for FoldSettings {
    fn default() -> Self {
        Self { max_growth: 0, folds_groups: true, reduces_shared: false, keeps_quantization: false }
    }
}

#[derive(Clone, Default)]
pub struct Allowance {
    /// The bytes that folding has added, less those that it has freed.
    net_growth: i128,
    /// The module's constants are counted only once this is needed.
    bytes: Option<usize>,
}

impl Allowance {
    /// By how many bytes the allowance would be overdrawn if folding added `growth` more.
    pub fn shortfall(&mut self, module: &Module, growth: usize) -> usize {
        let total = self.net_growth + growth as i128;
        if growth == 0 || total <= LEAST_ALLOWANCE as i128 {
            return 0;
        }
        saturated(total - self.limit(module) as i128)
    }

    fn limit(&mut self, module: &Module) -> usize {
        *self.bytes.get_or_insert_with(|| {
            let before_folding = module.constant_bytes() as i128 - self.net_growth;
            LEAST_ALLOWANCE.max(saturated(before_folding) / SHARE)
        })
    }

    pub fn record(&mut self, added: usize, freed: usize) {
        self.net_growth += growth(added, freed) as i128 - freed.saturating_sub(added) as i128;
    }
}

/// By how much a fold that adds `added` bytes and frees `freed` makes the module larger.
pub fn growth(added: usize, freed: usize) -> usize {
    /// One element takes no more room than the op that it replaces.
    const ONE_ELEMENT: usize = 8;
    if added <= ONE_ELEMENT { 0 } else { added.saturating_sub(freed) }
}

fn saturated(bytes: i128) -> usize {
    bytes.clamp(0, usize::MAX as i128) as usize
}
