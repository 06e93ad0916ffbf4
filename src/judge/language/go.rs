//! Go.

use super::crash::Crash;
use super::{Language, Method, Template};

pub(super) static GO: Language = Language {
    key: "go",
    name: "Go",
    extensions: &["go"],
    template: Template { file: "main.go", code: TEMPLATE, ignored: "*.exe\n" },
    method: Method::Commands { build: Some("go build -o {binary} {source}"), run: "{binary}" },
    read_crash,
    out_of_memory: &["runtime: out of memory", "runtime: cannot allocate memory"],
    ..Language::BLANK
};

const TEMPLATE: &str = r#"package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()

	var n int64
	fmt.Fscan(in, &n)

	fmt.Fprintln(out, "not solved yet for n =", n)
}
"#;

fn read_crash<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let (start, what) = lines.iter().enumerate().find_map(|(index, line)| {
        let what = line.strip_prefix("panic: ").or(line.strip_prefix("fatal error: "))?;
        Some((index, what))
    })?;
    let first_trace = lines[start..].iter().position(|line| line.starts_with("goroutine "))?;
    let frames = lines[start + first_trace..].iter().filter(|line| line.starts_with('\t'));
    let trace: Vec<_> = frames.map(|line| line.trim_start()).collect();
    Some(match what {
        "stack overflow" => Crash::stack_overflow(start, &trace),
        _ => Crash::new(what.trim_start_matches("runtime error: "), start, &trace),
    })
}
