//! The version of a language that a program is written in.

use crate::standard::Standard;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dialect {
    Cpp(Standard),
    Python2,
}

impl Dialect {
    pub(crate) const OF_LUOGU_CHECKERS: Self = Self::Cpp(Standard::Cpp14);

    /// For a source's type in a Polygon package, such as `cpp.gcc11-64-winlibs-g++20`.
    pub(crate) fn of_polygon_type(name: &str) -> Option<Self> {
        match name.split_once('.')? {
            ("cpp", "ms2017") => Some(Self::Cpp(Standard::Cpp17)),
            // The oldest types name no standard. C++14 is the last that takes such code.
            ("cpp", compiler) => {
                Some(Self::Cpp(Standard::named(compiler).unwrap_or(Standard::Cpp14)))
            }
            ("python", "2" | "pypy2") => Some(Self::Python2),
            _ => None,
        }
    }
}
