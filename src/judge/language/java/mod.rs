//! Java, and the virtual machine that it shares with other languages.

mod class_file;
mod javac;

pub(crate) use javac::own_class;

use super::crash::{Cause, Crash, after};
use super::{Driver, Language, Method, Template};
use crate::limits::Limits;
use crate::program::Runtime;

pub(crate) static JAVA: Language = Language {
    key: "java",
    name: "Java",
    extensions: &["java"],
    template: Template {
        file: "Main.java",
        code: include_str!("Template.java"),
        ignored: "*.class\n",
    },
    time_factor: 5,
    method: Method::Driver(Driver {
        compiler: "javac",
        compiler_variable: None,
        flags_variable: None,
        search_variables: &[],
        build: javac::build,
    }),
    reads_utf16: true,
    runtime: Some(&JVM),
    read_crash,
    out_of_memory: &["OutOfMemoryError"],
    ..Language::BLANK
};

static JVM: Runtime = Runtime {
    name: "java",
    flags: jvm_flags,
    overhead: |limits| JVM_SIZE + (young_mib(limits) << 20),
};

/// The JVM's own classes, compiled code and tables, with room to spare.
const JVM_SIZE: u64 = 96 << 20;
const MOST_STACK_MIB: u64 = 1024;

/// No verdict may depend on the user's locale.
const LOCALE: [&str; 7] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.language.format=en",
];

const TUNING: [&str; 3] = [
    "-XX:+UseSerialGC",
    // Or the JVM takes several times the stack's size to report that it has overflowed.
    "-XX:StackReservedPages=0",
    // Java 8 lacks that option.
    "-XX:+IgnoreUnrecognizedVMOptions",
];

/// The part of the heap where new objects start, and most garbage ends.
fn young_mib(limits: &Limits) -> u64 {
    (limits.memory >> 24).clamp(2, 32)
}

/// Live data gets a space as large as the limit. Left alone, the JVM lets garbage fill a quarter
/// of the machine, keeps a third of its heap from large arrays, and gives `main` 1 MiB of stack.
fn jvm_flags(limits: &Limits) -> Vec<String> {
    let mib = (limits.memory >> 20).max(8);
    let young = young_mib(limits);
    let mut flags = vec![
        format!("-Xmx{}m", mib + young),
        format!("-Xms{}m", young + 8),
        format!("-Xmn{young}m"),
        format!("-Xss{}m", mib.min(MOST_STACK_MIB)),
    ];
    flags.extend(LOCALE.iter().chain(&TUNING).map(|&flag| flag.to_owned()));
    flags
}

fn read_crash<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let first = lines.iter().position(|line| line.contains("Exception in thread \""))?;
    let (index, sign) = match lines.iter().rposition(|line| line.starts_with("Caused by: ")) {
        Some(index) if index > first => (index, ": "),
        _ => (first, "\" "),
    };
    let what = after(lines[index], sign)?.trim_start_matches("java.lang.");
    let frames = lines[index..].iter().filter(|line| line.starts_with("\tat "));
    let trace: Vec<_> = frames.copied().collect();
    let cause = match what.split(':').next() {
        Some("StackOverflowError") => Cause::StackOverflow,
        Some("OutOfMemoryError") => Cause::OutOfMemory,
        _ => Cause::Other,
    };
    Some(Crash { is_certain: true, cause, ..Crash::new(what, first, &trace) })
}
