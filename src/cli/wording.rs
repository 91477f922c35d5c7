//! The flags that stand for the settings which the library's messages name.

use tosa_opt::Setting;

pub fn flag_for(setting: &Setting) -> String {
    match setting {
        Setting::Passes(pipeline) => {
            pipeline.split(',').map(pass_flag).collect::<Vec<_>>().join(" ")
        }
        Setting::Target(name) => format!("--target={name}"),
        Setting::InputRelease(Some(release)) => format!("--input-version={release}"),
        Setting::InputRelease(None) => "--input-version=N".into(),
        Setting::OutputRelease => "--output-version=N".into(),
        Setting::Bytecode => "--emit-bytecode".into(),
        Setting::BytecodeVersion(version) => format!("--emit-bytecode-version={version}"),
        Setting::Function => "--run=NAME".into(),
        Setting::Arguments => "--arg".into(),
        Setting::FastMath => "--fast-math".into(),
        Setting::KeepNames => "--keep-names".into(),
    }
}

/// `name{options}` as a shell takes it.
fn pass_flag(pass: &str) -> String {
    match pass.trim_end_matches('}').split_once('{') {
        Some((name, options)) if options.contains(' ') => format!("--{name}=\"{options}\""),
        Some((name, options)) => format!("--{name}={options}"),
        None => format!("--{pass}"),
    }
}
