fn main() -> std::process::ExitCode {
    wizard_arena::run()
}
