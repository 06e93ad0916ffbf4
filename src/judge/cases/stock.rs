//! Stands in for testlib's stock checkers, which a package may name without holding them.

use super::Suite;
use crate::settings::Mode;
use crate::text::escape;

impl Suite {
    /// Compares as the stock checker `name` does, in place of the package's own checker.
    pub(super) fn use_stock_checker(&mut self, name: &str) {
        let mut refusal = None;
        match name {
            "ncmp" | "icmp" | "hcmp" | "wcmp" => self.compare_with_flags("case_sensitive"),
            "yesno" | "nyesno" => self.compare_with_flags(""),
            "rcmp4" => self.compare_with_flags("float_tolerance 1e-4"),
            "rcmp6" | "dcmp" => self.compare_with_flags("float_tolerance 1e-6"),
            "rcmp9" => self.compare_with_flags("float_tolerance 1e-9"),
            "rcmp" | "acmp" => self.compare_with_flags("float_absolute_tolerance 1.5e-6"),
            "rncmp" => self.compare_with_flags("float_absolute_tolerance 1.5e-5"),
            "lcmp" => self.settings.compare = Some(Mode::Words),
            "fcmp" => self.settings.compare = Some(Mode::Text),
            "bcmp" => self.settings.compare = Some(Mode::Exact),
            _ => refusal = Some(format!("the stock checker `{}` is not built in", escape(name))),
        }
        if let Some(package) = &mut self.package {
            package.checker = refusal.map(Err);
        }
    }

    /// Compares tokens as Kattis's default validator does with these flags. Like the checkers that
    /// it stands in for, and unlike `--float-tolerance`, it applies a tolerance to integers too.
    pub(super) fn compare_with_flags(&mut self, flags: &str) {
        for case in &mut self.cases {
            case.validator_flags = flags.split_whitespace().map(str::to_owned).collect();
        }
        if let Some(package) = &mut self.package {
            package.compares_by_flags = true;
        }
    }
}
