//! The `tosa-opt` program.

fn main() -> std::process::ExitCode {
    tosa_opt::run_command_line()
}
