//! The lines of a source up to `#include <bits/stdc++.h>`, where they can be precompiled with it.
//!
//! The compiler first loads the precompiled lines, and then meets them again in the source. Three
//! small files make that second reading change nothing.

use std::collections::BTreeSet;

use super::lines::{lines, split_name};

const INCLUDE: &str = "#include <bits/stdc++.h>\n";
const SPELLINGS: [&str; 2] = ["<bits/stdc++.h>", "\"bits/stdc++.h\""];

/// The pragmas that `#pragma GCC pop_options` undoes, and those that gcc ignores.
const PRAGMAS: [&str; 5] = ["GCCoptimize", "GCCtarget", "G++optimize", "comment(", "warning("];

/// `#pragma GCC optimize` changes these, and before g++ 14 `pop_options` does not restore them.
const OPTIMIZER_MACROS: [&str; 12] = [
    "__ASSOCIATIVE_MATH__",
    "__FAST_MATH__",
    "__FINITE_MATH_ONLY__",
    "__NO_INLINE__",
    "__NO_MATH_ERRNO__",
    "__NO_SIGNED_ZEROS__",
    "__NO_TRAPPING_MATH__",
    "__OPTIMIZE_SIZE__",
    "__OPTIMIZE__",
    "__RECIPROCAL_MATH__",
    "__ROUNDING_MATH__",
    "__SUPPORT_SNAN__",
];

#[derive(Debug, Default)]
pub(super) struct Preamble {
    /// The directives above the header, without comments.
    directives: String,
    /// The macros that they define or undefine.
    macros: BTreeSet<String>,
    has_pragma: bool,
}

impl Preamble {
    /// It is `None` if anything but macros, conditions and harmless pragmas comes before the header.
    pub(super) fn of(code: &str) -> Option<Self> {
        let mut preamble = Self::default();
        let mut open_conditions = Vec::new();
        let mut conditions_of_pragmas = String::new();
        for line in lines(code).iter().filter(|line| !line.code.is_empty()) {
            let (name, rest) = line.directive()?;
            let packed: String = rest.split_whitespace().collect();
            match name {
                "include" if SPELLINGS.contains(&&*packed) && open_conditions.is_empty() => {
                    // Such a condition could go the other way at the second reading.
                    let is_tested = |name: &String| conditions_of_pragmas.contains(name);
                    return (!preamble.macros.iter().any(is_tested)).then_some(preamble);
                }
                "define" | "undef" => _ = preamble.macros.insert(split_name(rest).0.to_owned()),
                "pragma" if PRAGMAS.iter().any(|start| packed.starts_with(start)) => {
                    preamble.has_pragma = true;
                    conditions_of_pragmas += &open_conditions.join(" ");
                }
                "if" | "elif" if asks_where_it_is(rest) => return None,
                "if" | "ifdef" | "ifndef" => open_conditions.push(packed),
                "elif" | "else" => *open_conditions.last_mut()? += &packed,
                "endif" => _ = open_conditions.pop()?,
                _ => return None,
            }
            // The file is not UTF-8, so these are not its bytes.
            if line.code.contains(char::REPLACEMENT_CHARACTER) {
                return None;
            }
            preamble.directives += &format!("{}\n", line.code);
        }
        None
    }

    /// The file to precompile. It leaves the options as they were, since the source sets them again.
    pub(super) fn header(&self) -> String {
        let directives = &self.directives;
        if !self.has_pragma {
            return format!("{directives}{INCLUDE}");
        }
        let save = for_each(OPTIMIZER_MACROS, "#pragma push_macro(\"NAME\")\n");
        format!("{save}#pragma GCC push_options\n{directives}{INCLUDE}#pragma GCC pop_options\n")
    }

    /// The file to read after it. It puts the macros aside, as the header has left them.
    pub(super) fn before_source(&self) -> String {
        let optimizer_macros = OPTIMIZER_MACROS.iter().filter(|_| self.has_pragma);
        let restore = for_each(optimizer_macros, "#pragma pop_macro(\"NAME\")\n");
        let put_aside = for_each(&self.macros, "#pragma push_macro(\"NAME\")\n#undef NAME\n");
        format!("{restore}{put_aside}#define RIPPLE_HEADER_IS_LOADED\n")
    }

    /// What the source finds in place of the header, once. It brings those macros back.
    pub(super) fn stand_in(&self) -> String {
        let restore = for_each(&self.macros, "#pragma pop_macro(\"NAME\")\n");
        format!(
            "#pragma GCC system_header\n\
             #ifdef RIPPLE_HEADER_IS_LOADED\n#undef RIPPLE_HEADER_IS_LOADED\n{restore}\
             #else\n#include_next <bits/stdc++.h>\n#endif\n"
        )
    }
}

/// Whether a condition could be true in the source and false in another file.
fn asks_where_it_is(condition: &str) -> bool {
    ["__has_include", "__INCLUDE_LEVEL__", "__LINE__", "__COUNTER__"]
        .iter()
        .any(|name| condition.contains(name))
}

fn for_each(names: impl IntoIterator<Item = impl AsRef<str>>, lines: &str) -> String {
    names.into_iter().map(|name| lines.replace("NAME", name.as_ref())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preamble(start: &str) -> Option<Preamble> {
        Preamble::of(&format!("{start}{INCLUDE}int main() {{}}\n"))
    }

    #[test]
    fn comments_do_not_count() {
        for start in ["", "\n\t", "// é\n", "/*/ #define A\n*/ /**/\n"] {
            assert_eq!(preamble(start).unwrap().header(), INCLUDE, "{start:?}");
        }
    }

    #[test]
    fn macros_and_optimiser_pragmas_may_come_before_the_header() {
        for start in [
            "#define NDEBUG\n",
            "# pragma  GCC optimize (3)\n#pragma GCC target(\"avx2\")\n",
            "#ifdef LOCAL\n#define _GLIBCXX_DEBUG\n#else\n#pragma GCC optimize(\"O3\")\n#endif\n",
        ] {
            assert!(preamble(start).unwrap().header().contains(start), "{start:?}");
        }
    }

    #[test]
    fn nothing_else_may() {
        for start in [
            "#if 0\n",
            "// \\\n",
            "/*",
            "int x;\n",
            "#include <cstdio>\n",
            "#pragma pack(1)\n",
            "#endif\n",
            "#define TEXT \"\u{fffd}\"\n",
            "#if __has_include(\"mine.h\")\n#define MINE\n#endif\n",
            "#ifdef FAST\n#undef FAST\n#pragma GCC optimize(3)\n#endif\n",
        ] {
            assert!(preamble(start).is_none(), "{start:?}");
        }
    }
}
