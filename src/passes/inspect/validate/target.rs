//! What an implementation supports, from the pass's options or the module's attribute.

use std::str::FromStr;

use strum::VariantNames;

use crate::dialect::Module;
use crate::ir::{Attr, Extension, Level, Profile, SpecVersion, TargetEnv};
use crate::passes::Options;

pub const ATTRIBUTE: &str = "tosa.target_env";

pub const BOTH_PROFILES: &[Profile] = &[Profile::ProInt, Profile::ProFp];
/// With the profiles of TOSA 0.80.
pub const PROFILE_OPTIONS: &[&str] = &["pro_int", "pro_fp", "none", "bi", "mi", "mt", "undefined"];

pub struct Target {
    env: TargetEnv,
    /// Whether the module names the target, or implies it. A few rules came with that attribute.
    pub has_newer_rules: bool,
}

impl Target {
    /// An option overrides the attribute's field.
    pub fn new(module: &Module, options: &Options) -> Result<Self, String> {
        let is_given = |name| !options.text(name).is_empty();
        let mut target = match module.op(module.root).attrs().get(ATTRIBUTE) {
            Some(Attr::TargetEnv(env)) => {
                Self { env: TargetEnv::clone(env), has_newer_rules: true }
            }
            Some(attr) => {
                return Err(format!(
                    "`{ATTRIBUTE}` must be as --tosa-attach-target writes it, found {attr}"
                ));
            }
            None => Self {
                env: TargetEnv {
                    version: SpecVersion::V1_0,
                    level: Level::EightK,
                    profiles: if is_given("extension") {
                        Vec::new()
                    } else {
                        BOTH_PROFILES.to_vec()
                    },
                    extensions: Vec::new(),
                },
                has_newer_rules: module.implies_a_target()
                    && !["profile", "extension", "level"].into_iter().any(is_given),
            },
        };
        if let Some(version) = options.parsed("specification_version") {
            target.env.version = version;
            target.has_newer_rules = true;
        }
        if let Some(level) = options.parsed("level") {
            target.env.level = level;
        }
        if is_given("profile") {
            target.env.profiles = options.list("profile").flat_map(profiles_in).copied().collect();
        }
        if is_given("extension") {
            target.env.extensions = parsed_list(options, "extension");
        }
        match target.env.extensions.iter().find(|extension| extension.is_draft()) {
            Some(name) if !target.is_draft() => Err(format!(
                "the extension {name} needs specification_version=1.1.draft, found 1.0"
            )),
            _ => Ok(target),
        }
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

/// From the options of `--tosa-attach-target`.
pub fn attribute(options: &Options) -> Attr {
    let env = TargetEnv {
        version: options.parsed("specification_version").expect("the option is a version"),
        level: options.parsed("level").expect("the option is a level"),
        profiles: parsed_list(options, "profiles"),
        extensions: parsed_list(options, "extensions"),
    };
    Attr::TargetEnv(env.into())
}

fn parsed_list<T: FromStr>(options: &Options, name: &str) -> Vec<T> {
    options.list(name).filter_map(|item| item.parse().ok()).collect()
}

fn profiles_in(option: &str) -> &'static [Profile] {
    match option {
        "none" => &[],
        "pro_int" | "bi" => &[Profile::ProInt],
        "pro_fp" => &[Profile::ProFp],
        _ => BOTH_PROFILES,
    }
}
