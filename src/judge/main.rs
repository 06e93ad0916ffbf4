//! The `judge` command.

fn main() -> std::process::ExitCode {
    ripple_judge::main()
}
