//! The C++ standards.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standard {
    Cpp98,
    Cpp11,
    Cpp14,
    Cpp17,
    Cpp20,
    Cpp23,
    Cpp26,
}

impl Standard {
    /// The oldest comes first.
    pub(crate) const ALL: [Self; 7] =
        [Self::Cpp98, Self::Cpp11, Self::Cpp14, Self::Cpp17, Self::Cpp20, Self::Cpp23, Self::Cpp26];

    /// The standard that a name such as `gnu++2a`, `C++17` or `cpp.g++14` ends in.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.rsplit_once("++")?.1 {
            "98" | "03" => Some(Self::Cpp98),
            "11" | "0x" => Some(Self::Cpp11),
            "14" | "1y" => Some(Self::Cpp14),
            "17" | "1z" => Some(Self::Cpp17),
            "20" | "2a" => Some(Self::Cpp20),
            "23" | "2b" => Some(Self::Cpp23),
            "26" | "2c" => Some(Self::Cpp26),
            _ => None,
        }
    }

    /// The two digits in its name.
    pub(crate) fn year(self) -> u8 {
        match self {
            Self::Cpp98 => 98,
            Self::Cpp11 => 11,
            Self::Cpp14 => 14,
            Self::Cpp17 => 17,
            Self::Cpp20 => 20,
            Self::Cpp23 => 23,
            Self::Cpp26 => 26,
        }
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "C++{}", self.year())
    }
}
