//! A project in a temporary folder, made from one text in which `//- PATH` starts each file.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    /// A `Cargo.toml` may start with `NAME EDITION` in place of its `[package]` table.
    pub fn new(text: &str) -> Self {
        let project = Self(TempDir::with_prefix("bundle 迷宫 ").unwrap());
        for section in text.replace("\r\n", "\n").split("//- ").skip(1) {
            let (path, contents) = section.split_once('\n').unwrap();
            let (first, rest) = contents.split_once('\n').unwrap_or_default();
            match first.split_once(" 20") {
                Some((name, year)) if path.ends_with("Cargo.toml") => {
                    let package =
                        format!("name = '{name}'\nversion = '0.1.0'\nedition = '20{year}'");
                    project.write(path, format!("[package]\n{package}\n{rest}"));
                }
                _ => project.write(path, contents),
            }
        }
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// A command that runs in the project, and sees nothing of the user's cargo, Kattis or desktop.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command
            .env("CARGO_HOME", self.path("cargo-home"))
            .env("CARGO_TARGET_DIR", self.path("target"));
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command.env("KATTISRC", self.path(".kattisrc")).env("NO_COLOR", "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn judge(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_judge"), arguments)
    }

    /// The bundle without its last line, the mark.
    pub fn code(&self, arguments: &str) -> String {
        let bundle = self.bundle(arguments);
        let (code, mark) = bundle.trim_end().rsplit_once('\n').unwrap();
        assert!(mark.contains("made by judge bundle"), "{bundle}");
        format!("{code}\n")
    }

    /// The bundle unverified, since the fallback would hide a fault of the pruning.
    pub fn bundle(&self, arguments: &str) -> String {
        stdout(self.judge(&format!("bundle --no-verify {arguments}")))
    }

    /// What `bundle` prints, compiled alone and with no warning allowed.
    pub fn run(&self, bundle: &str, flags: &str) -> String {
        let alone = Self::new("");
        alone.write("main.rs", bundle);
        let compiled =
            alone.command("rustc", &format!("main.rs -Dwarnings {flags}")).output().unwrap();
        assert!(
            compiled.status.success(),
            "{bundle}\n{}",
            String::from_utf8_lossy(&compiled.stderr)
        );
        stdout(self.command(alone.path("main"), ""))
    }
}

pub fn stdout(mut command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}
