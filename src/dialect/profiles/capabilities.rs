//! What an implementation supports, from what is asked for or from the module's attribute.

use strum::VariantNames;

use crate::dialect::{Module, Op};
use crate::ir::{Attr, Extension, Level, Profile, SpecVersion, TargetEnv};

pub const TARGET_ATTRIBUTE: &str = "tosa.target_env";

pub const BOTH_PROFILES: &[Profile] = &[Profile::ProInt, Profile::ProFp];

/// What a program is held to. A part of the target that is left open comes from the module.
#[derive(Clone)]
pub struct Requirements {
    pub version: Option<SpecVersion>,
    pub level: Option<Level>,
    pub profiles: Option<Vec<Profile>>,
    pub extensions: Option<Vec<Extension>>,
    /// Whether each op must be as the specification has it, to the letter.
    pub is_strict: bool,
    /// Whether an op may have element types that no profile has it for.
    pub allows_any_types: bool,
    pub checks_signatures: bool,
    /// The ops that a consumer takes, whatever TOSA says of them.
    pub exempts: fn(Op) -> bool,
}

pub struct Capabilities {
    env: TargetEnv,
    /// Whether the module names the target, or implies it. A few rules came with that attribute.
    pub has_newer_rules: bool,
}

impl Capabilities {
    /// What is `asked` for overrides the attribute's field.
    pub fn new(module: &Module, asked: &Requirements) -> Result<Self, String> {
        let mut target = match module.op(module.root).attrs().get(TARGET_ATTRIBUTE) {
            Some(Attr::TargetEnv(env)) => {
                Self { env: TargetEnv::clone(env), has_newer_rules: true }
            }
            Some(attr) => {
                return Err(format!(
                    "`{TARGET_ATTRIBUTE}` must be a #tosa.target_env, found {attr}"
                ));
            }
            None => Self::by_default(module, asked),
        };
        if let Some(version) = asked.version {
            target.env.version = version;
            target.has_newer_rules = true;
        }
        target.env.level = asked.level.unwrap_or(target.env.level);
        target.env.profiles = asked.profiles.clone().unwrap_or(target.env.profiles);
        target.env.extensions = asked.extensions.clone().unwrap_or(target.env.extensions);
        match target.env.extensions.iter().find(|extension| extension.is_draft()) {
            Some(name) if !target.is_draft() => Err(format!(
                "the extension {name} needs specification_version=1.1.draft, found 1.0"
            )),
            _ => Ok(target),
        }
    }

    fn by_default(module: &Module, asked: &Requirements) -> Self {
        let env = TargetEnv {
            version: SpecVersion::V1_0,
            level: Level::EightK,
            profiles: if asked.extensions.is_some() { Vec::new() } else { BOTH_PROFILES.to_vec() },
            extensions: Vec::new(),
        };
        let is_open =
            asked.profiles.is_none() && asked.extensions.is_none() && asked.level.is_none();
        Self { env, has_newer_rules: module.implies_a_target() && is_open }
    }

    /// Every profile and extension of one version of the specification, and no level.
    pub fn whole(version: SpecVersion) -> Self {
        let all = Extension::VARIANTS.iter().filter_map(|name| name.parse::<Extension>().ok());
        let extensions = all.filter(|it| version != SpecVersion::V1_0 || !it.is_draft()).collect();
        let env =
            TargetEnv { version, level: Level::None, profiles: BOTH_PROFILES.into(), extensions };
        Self { env, has_newer_rules: true }
    }

    pub fn is_draft(&self) -> bool {
        self.env.version == SpecVersion::V1_1Draft
    }

    pub fn needs_static_sizes(&self) -> bool {
        self.level() != Level::None && !self.is_draft()
    }

    pub fn level(&self) -> Level {
        self.env.level
    }

    pub fn has_profile(&self, profile: Profile) -> bool {
        self.env.profiles.contains(&profile)
    }

    pub fn has(&self, extension: Extension) -> bool {
        self.env.extensions.contains(&extension)
    }
}
