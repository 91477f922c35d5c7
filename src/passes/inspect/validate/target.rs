//! What an implementation supports, from the pass's options or the module's attribute.

use crate::dialect::Module;
use crate::ir::Attr;
use crate::passes::Options;

pub const ATTRIBUTE: &str = "tosa.target_env";
pub const VERSIONS: &[&str] = &["1.0", "1.1.draft"];
pub const LEVELS: &[&str] = &["8k", "none"];
pub const PROFILES: &[&str] = &["pro_int", "pro_fp"];
/// Here and among the extensions, `none` enables nothing.
pub const PROFILE_NAMES: &[&str] = &["pro_int", "pro_fp", "none"];
/// With the profiles of TOSA 0.80.
pub const PROFILE_OPTIONS: &[&str] = &["pro_int", "pro_fp", "none", "bi", "mi", "mt", "undefined"];

#[rustfmt::skip]
pub const EXTENSIONS: &[&str] = &[
    "int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "doubleround",
    "inexactround", "dynamic", "none",
    // The 1.1 draft.
    "mxfp", "int64", "shape", "mxfp_conv", "mx_common", "mx_fp4e2m1", "mx_fp6e2m3", "mx_fp6e3m2",
    "mx_fp8e4m3", "mx_fp8e5m2", "mx_int8",
];

pub fn is_draft_extension(name: &str) -> bool {
    matches!(name, "int64" | "shape") || name.starts_with("mx")
}

pub struct Target {
    pub is_draft: bool,
    pub has_level: bool,
    /// Whether the target is the module's, as it is from LLVM 22 on. A few rules came with that.
    pub has_newer_rules: bool,
    profiles: Vec<&'static str>,
    extensions: Vec<&'static str>,
}

impl Target {
    /// An option overrides the attribute's field.
    pub fn new(module: &Module, options: &Options) -> Result<Self, String> {
        let is_given = |name| !options.text(name).is_empty();
        let mut target = match module.op(module.root).attrs().get(ATTRIBUTE) {
            Some(attr) => Self::read(attr).ok_or_else(|| {
                format!("`{ATTRIBUTE}` must be as --tosa-attach-target writes it, found {attr}")
            })?,
            None => Self {
                is_draft: false,
                has_level: true,
                has_newer_rules: module.implies_a_target()
                    && !["profile", "extension", "level"].into_iter().any(is_given),
                profiles: if is_given("extension") { Vec::new() } else { PROFILES.to_vec() },
                extensions: Vec::new(),
            },
        };
        if is_given("level") {
            target.has_level = options.text("level") != "none";
        }
        if is_given("profile") {
            target.profiles = options.list("profile").flat_map(profiles_in).copied().collect();
        }
        if is_given("extension") {
            target.extensions = known(EXTENSIONS, options.list("extension")).unwrap_or_default();
        }
        match target.extensions.iter().find(|name| is_draft_extension(name)) {
            Some(name) if !target.is_draft => Err(format!(
                "the extension {name} needs specification_version=1.1.draft, found 1.0"
            )),
            _ => Ok(target),
        }
    }

    fn read(attr: &Attr) -> Option<Self> {
        let Attr::Opaque(text, _) = attr else { return None };
        let text = str::from_utf8(text).ok()?.replace(|c: char| c.is_whitespace() || c == '"', "");
        let fields = text.strip_prefix("#tosa.target_env<")?;
        let after = |name: &str| fields.split_once(name)?.1.strip_prefix('=');
        let word = |name, words| known(words, after(name)?.split([',', '>']).take(1))?.pop();
        let list = |name, words| {
            known(words, after(name)?.strip_prefix('[')?.split_once(']')?.0.split_terminator(','))
        };
        Some(Self {
            is_draft: word("specification_version", VERSIONS)? != "1.0",
            has_level: word("level", LEVELS)? != "none",
            has_newer_rules: true,
            profiles: list("profiles", PROFILE_NAMES)?,
            extensions: list("extensions", EXTENSIONS)?,
        })
    }

    /// Whether it has this profile or extension.
    pub fn has(&self, name: &str) -> bool {
        self.profiles.contains(&name) || self.extensions.contains(&name)
    }
}

pub fn attribute_text(options: &Options) -> String {
    let list = |name| options.list(name).collect::<Vec<_>>().join(", ");
    format!(
        "#{ATTRIBUTE}<specification_version = \"{}\", level = {}, profiles = [{}], extensions = [{}]>",
        options.text("specification_version"),
        if options.text("level") == "none" { "none" } else { "\"8k\"" },
        list("profiles"),
        list("extensions"),
    )
}

/// `None` if a name is not one of the words.
fn known<'a>(
    words: &[&'static str],
    names: impl Iterator<Item = &'a str>,
) -> Option<Vec<&'static str>> {
    names.map(|name| words.iter().copied().find(|&word| word == name)).collect()
}

fn profiles_in(option: &str) -> &'static [&'static str] {
    match option {
        "none" => &[],
        "pro_int" | "bi" => &["pro_int"],
        "pro_fp" => &["pro_fp"],
        _ => PROFILES,
    }
}
