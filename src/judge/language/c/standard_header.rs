//! Supplies `bits/stdc++.h` to a compiler that lacks it.

use std::path::PathBuf;

use anyhow::Result;

use crate::language::cache;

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
