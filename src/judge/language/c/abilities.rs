//! Finds out which flags a compiler takes, by trying them on an empty program.

use std::ffi::OsString;

use anyhow::Result;

use super::invoke::Compiler;
use crate::interrupt;
use crate::language::CompileError;
use crate::language::cache::{self, Fact};
use crate::standard::Standard;

/// The newest comes first.
const C_STANDARDS: [&str; 3] = ["-std=gnu17", "-std=gnu11", "-std=gnu99"];

/// MinGW.org's g++ has no threads, and Microsoft's linker has no `m`. Windows fixes the size of
/// the stack at link time.
const USUAL_FLAGS: &[&str] = if cfg!(windows) {
    &["-pthread", "-lm", "-Wl,--stack,268435456"]
} else {
    &["-pthread", "-lm"]
};
const MICROSOFT_STACK_FLAG: &str = "-Wl,/STACK:268435456";

impl Compiler {
    /// The flag for the newest standard that it knows. For C++, that is no newer than `newest`.
    pub(super) fn standard_flag(&self, newest: Standard) -> Result<Option<String>> {
        let choices: Vec<_> = if self.is_for_c() {
            C_STANDARDS.iter().map(|flag| (flag.to_string(), String::new())).collect()
        } else {
            let standards = Standard::ALL.into_iter().rev().filter(|standard| *standard <= newest);
            standards.map(flag_and_test).collect()
        };
        for (flag, test) in choices {
            if self.takes(&["-fsyntax-only", &flag], &test)? {
                return Ok(Some(flag));
            }
        }
        Ok(None)
    }

    /// Those flags for threads, mathematics and the stack that it takes.
    pub(super) fn usual_flags(&self) -> Result<Vec<&'static str>> {
        // A compiler that links nothing without the user's flags tells nothing about ours.
        if self.takes(USUAL_FLAGS, "")? || !self.can_link_with(&[])? {
            return Ok(USUAL_FLAGS.to_vec());
        }
        let mut taken = Vec::new();
        for &flag in USUAL_FLAGS.iter().chain(cfg!(windows).then_some(&MICROSOFT_STACK_FLAG)) {
            if self.takes(&[flag], "")? {
                taken.push(flag);
            }
        }
        Ok(taken)
    }

    /// Whether it can link a program with these flags. A refusal is not remembered, since the user
    /// may then install what is missing.
    pub(super) fn can_link_with(&self, flags: &[&str]) -> Result<bool> {
        let fact = Fact::new((self.identity, self.target_flags(), flags))?;
        if fact.known().is_some() {
            return Ok(true);
        }
        let is_linked = self.try_flags(flags, "")?;
        if is_linked {
            fact.remember(true);
        }
        Ok(is_linked)
    }

    fn takes(&self, flags: &[&str], code: &str) -> Result<bool> {
        let fact = Fact::new((self.identity, self.target_flags(), flags, code))?;
        match fact.known() {
            Some(is_taken) => Ok(is_taken),
            None => self.try_flags(flags, code).inspect(|&is_taken| fact.remember(is_taken)),
        }
    }

    fn try_flags(&self, flags: &[&str], code: &str) -> Result<bool> {
        let scratch = interrupt::scratch_folder_in(&cache::writable_folder()?, "trial-")?;
        let source = scratch.path().join("empty");
        fs_err::write(&source, format!("{code}int main(void) {{ return 0; }}\n"))?;
        let output = scratch.path().join("empty.exe");
        let mut arguments = vec![self.language_flag(), source.into(), "-o".into(), output.into()];
        arguments.extend(self.target_flags().iter().chain(flags).map(OsString::from));
        match self.run(&arguments) {
            Err(error) if error.is::<CompileError>() => Ok(false),
            said => said.map(|_| true),
        }
    }

    /// With these, one clang uses another linker.
    fn target_flags(&self) -> Vec<&str> {
        let flags = self.tool.flags.iter().chain(&self.tool.last_flags).map(String::as_str);
        flags.filter(|flag| flag.starts_with("--target=")).collect()
    }
}

/// The flag for a standard, and code that compiles only where that flag brings most of it:
/// g++ 5 takes `-std=gnu++17`, but has hardly any of C++17.
fn flag_and_test(standard: Standard) -> (String, String) {
    let least = match standard {
        Standard::Cpp98 => 0,
        Standard::Cpp11 => 201103,
        Standard::Cpp14 => 201300,
        Standard::Cpp17 => 201703,
        Standard::Cpp20 => 201709,
        Standard::Cpp23 => 202100,
        Standard::Cpp26 => 202400,
    };
    let flag = format!("-std=gnu++{}", standard.year());
    (flag, format!("#if __cplusplus < {least}\n#error\n#endif\n"))
}
