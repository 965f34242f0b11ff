//! The `hivetool` command.

fn main() -> std::process::ExitCode {
    hivetool::run_command_line()
}
