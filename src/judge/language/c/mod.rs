//! C and C++. `lines` is the one scanner of their text.

mod abilities;
mod build;
mod crash;
mod debug;
mod freopen;
mod gcc;
mod headers;
mod installed;
mod invoke;
pub(crate) mod lines;
mod preamble;
mod precompiled;
mod spelling;
mod standard_header;
mod testlib;

pub(crate) use crash::UNDEFINED_BEHAVIOUR;
pub(super) use debug::without_obstacles;

use super::{Driver, Language, Method, Template};

const IGNORED: &str = "a.out\n*.exe\n*.o\n";

pub(crate) static CPP: Language = Language {
    key: "cpp",
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    template: Template { file: "main.cpp", code: include_str!("template.cpp"), ignored: IGNORED },
    method: Method::Driver(Driver {
        compiler: "g++",
        compiler_variable: Some("CXX"),
        flags_variable: Some("CXXFLAGS"),
        search_variables: &["CPATH", "CPLUS_INCLUDE_PATH"],
        build: build::build,
    }),
    read_crash: crash::read,
    out_of_memory: &[
        "std::bad_alloc",
        "Sanitizer: allocation-size-too-big",
        "Sanitizer: out-of-memory",
        "Sanitizer: calloc-overflow",
    ],
    ..Language::BLANK
};

/// Its crashes are read as those of C++ are.
pub(crate) static C: Language = Language {
    key: "c",
    name: "C",
    extensions: &["c"],
    template: Template { file: "main.c", code: include_str!("template.c"), ignored: IGNORED },
    method: Method::Driver(Driver {
        compiler: "gcc",
        compiler_variable: Some("CC"),
        flags_variable: Some("CFLAGS"),
        search_variables: &["CPATH", "C_INCLUDE_PATH"],
        build: build::build,
    }),
    ..Language::BLANK
};
