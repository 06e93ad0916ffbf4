//! Keeps programs that were written for an older g++ working, above all those that use testlib.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::lines;
use crate::language::cache;

/// From g++ 13 on, other headers no longer bring in `<cstdint>`.
const INTEGERS: &str = "#if __cplusplus >= 201103L\n#include <cstdint>\n#endif\n";

/// In C++20, `std::format` is a better match for `format("%d", n)` than an older testlib's own
/// function, and prints `%d`. This one is better still, and worse than a current testlib's.
const FORMAT: &str = r#"#pragma GCC system_header
#if __cplusplus > 201703L
#include <cstdio>
#include <string>
#include <type_traits>
template <class Pattern, class First, class... Rest,
          std::enable_if_t<std::is_convertible<const Pattern&, const char*>::value, int> = 0>
std::string format(const Pattern& pattern, First&& first, Rest&&... rest) {
    std::string text(std::snprintf(nullptr, 0, pattern, first, rest...), '\0');
    std::snprintf(&text[0], text.size() + 1, pattern, first, rest...);
    return text;
}
#endif
"#;

/// The flags that put those repairs before a C++ source, if it needs any.
pub(super) fn repairs(source: &Path, is_packaged: bool) -> Result<Vec<OsString>> {
    let file = if is_used_by(source) {
        cache::own_file("for-testlib.h", &format!("{FORMAT}{INTEGERS}"))?
    } else if is_packaged {
        cache::own_file("integers.h", INTEGERS)?
    } else {
        return Ok(Vec::new());
    };
    Ok(vec!["-include".into(), file.into()])
}

fn is_used_by(source: &Path) -> bool {
    let code = lines::read(source);
    let is_testlib = |(name, rest): (&str, &str)| name == "include" && rest.contains("testlib");
    lines::lines(&code).iter().filter_map(lines::Line::directive).any(is_testlib)
}
