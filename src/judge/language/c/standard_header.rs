//! `bits/stdc++.h`: supplies it to a compiler that lacks it, and precompiles it for the others.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::lines;
use crate::language::Tool;
use crate::language::cache::{self, Built, Compiled, Recipe};
use crate::language::compiler::{CompileError, compile, read_dependencies};

const HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat \
    charconv chrono cinttypes climits clocale cmath compare complex concepts condition_variable \
    csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque \
    exception format forward_list fstream functional future initializer_list iomanip ios iosfwd \
    iostream istream iterator limits list locale map memory mutex new numbers numeric optional \
    ostream print queue random ranges ratio regex set span sstream stack stdexcept streambuf \
    string string_view system_error thread tuple type_traits typeindex typeinfo unordered_map \
    unordered_set utility valarray variant vector";

/// A folder with our own `bits/stdc++.h`, to be searched after all others. macOS has none.
pub(super) fn spare_folder() -> Result<PathBuf> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let header: String = HEADERS.split_whitespace().map(include).collect();
    let mut path = cache::own_file("include/bits/stdc++.h", &header)?;
    path.pop();
    path.pop();
    Ok(path)
}

/// Whether the header is the first thing that the compiler reads, so that nothing can change it.
pub(super) fn comes_first(source: &Path, flags: &[String]) -> bool {
    let reads_more = |flag: &String| flag.contains("-include") || flag.contains("-imacros");
    !flags.iter().any(reads_more) && starts_with_header(&lines::read(source))
}

fn starts_with_header(code: &str) -> bool {
    let first = lines::lines(code).into_iter().find(|line| !line.code.is_empty());
    first.is_some_and(|line| line.directive() == Some(("include", "<bits/stdc++.h>")))
}

/// The header as one compiler with one set of flags has parsed it.
pub(super) struct Precompiled<'a> {
    pub(super) tool: &'a Tool,
    pub(super) identity: u64,
    pub(super) flags: &'a [String],
}

impl Precompiled<'_> {
    /// Calls `run` with the file to put before the source, or with none. Precompiling takes
    /// seconds, so it waits until a command before the one that `started` has wanted the same.
    pub(super) fn compile(
        &self,
        started: SystemTime,
        run: impl Fn(Option<&Path>) -> Result<Compiled>,
    ) -> Result<Compiled> {
        let wrapper = cache::own_file("all.h", "#include <bits/stdc++.h>\n")?;
        let recipe = Recipe::new((self.identity, self.flags), &wrapper)?;
        let is_wanted_again = cache::modified(&recipe.marker()).is_some_and(|time| time < started);
        let header = match is_wanted_again {
            true => recipe.built(|built| self.precompile(&wrapper, built)).ok(),
            false => recipe.cached(),
        };
        let Some(Built(folder)) = header else {
            let compiled = run(None)?;
            let _ = fs::write(recipe.marker(), "");
            return Ok(compiled);
        };
        match run(Some(&folder.join("all.h"))) {
            // Clang refuses a precompiled header that it finds out of date.
            Err(error) if error.downcast_ref().is_some_and(is_about_the_header) => run(None),
            Err(error) => Err(error),
            Ok(mut compiled) => {
                compiled.files_read.retain(|file| !file.starts_with(&folder));
                compiled.files_read.extend(read_dependencies(&folder.join("all.d"))?);
                Ok(compiled)
            }
        }
    }

    fn precompile(&self, wrapper: &Path, Built(folder): &Built) -> Result<Compiled> {
        // The compiler looks for NAME.gch beside NAME, and reads NAME if that does not fit.
        fs_err::copy(wrapper, folder.join("all.h"))?;
        let (list, mut command) = (folder.join("all.d"), self.tool.command());
        command.arg("-MD").arg("-MF").arg(&list).arg("-o").arg(folder.join("all.h.gch"));
        compile(command.args(["-c", "-xc++-header"]).arg(wrapper).args(self.flags))?;
        Ok(Compiled { files_read: read_dependencies(&list)?, ..Compiled::default() })
    }
}

fn is_about_the_header(CompileError(message): &CompileError) -> bool {
    ["precompiled", "PCH", ".gch"].iter().any(|word| message.contains(word))
}

#[cfg(test)]
mod tests {
    use super::starts_with_header;

    #[test]
    fn only_comments_may_come_before_a_precompiled_header() {
        let follows =
            |start: &str| starts_with_header(&format!("{start}#include <bits/stdc++.h>\n"));
        for start in ["", "\r\n\t", "// é\r\n", "/*/ #define A\n*/ /**/\n"] {
            assert!(follows(start), "{start:?}");
        }
        for start in
            ["#define NDEBUG\n", "#pragma GCC optimize(3)\n", "#if 0\n", "//", "// \\\n", "/*", "é"]
        {
            assert!(!follows(start), "{start:?}");
        }
    }
}
