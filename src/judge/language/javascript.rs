//! JavaScript, on Node.js.

use super::crash::Crash;
use super::{Language, Method, Template};
use crate::limits::Limits;
use crate::program::Runtime;

pub(super) static JAVASCRIPT: Language = Language {
    key: "javascript",
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    template: Template { file: "main.js", code: TEMPLATE, ignored: "node_modules/\n" },
    time_factor: 3,
    method: Method::Commands { build: Some("node --check {source}"), run: "node {source}" },
    runtime: Some(&NODE),
    read_crash,
    out_of_memory: &["JavaScript heap out of memory", "Array buffer allocation failed"],
    ..Language::BLANK
};

const TEMPLATE: &str = r#"const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = Number(words[0]);

console.log(`not solved yet for n = ${n}`);
"#;

/// Node's own code and its space for new objects are not the solution's memory.
static NODE: Runtime = Runtime { name: "node", flags: memory_flags, overhead: |_| 96 << 20 };

/// Left alone, Node lets garbage grow with the size of the machine, and allows some 10,000 calls.
fn memory_flags(limits: &Limits) -> Vec<String> {
    let heap_mib = (limits.memory >> 20).max(16);
    // Node must notice an overflow before the system does. Only Linux gives the stack all the memory.
    let stack_kib = if cfg!(target_os = "linux") { limits.memory / 8 * 7 / 1024 } else { 7 << 10 };
    vec![format!("--max-old-space-size={heap_mib}"), format!("--stack-size={stack_kib}")]
}

fn read_crash<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    lines.last().filter(|line| line.starts_with("Node.js v"))?;
    let is_frame = |line: &&str| line.starts_with("    at ");
    // The report opens with the place, its line of code, and a mark under that line.
    let mark = lines.iter().rposition(|line| line.trim_start().starts_with('^'))?;
    let start = mark.saturating_sub(2);
    let what = lines[mark + 1..].iter().find(|line| !line.is_empty())?;
    let frames = lines[mark..].iter().copied().filter(is_frame);
    let trace: Vec<_> = [lines[start]].into_iter().chain(frames).collect();
    Some(match what.contains("Maximum call stack size exceeded") {
        true => Crash::stack_overflow(start, &trace),
        false => Crash::new(*what, start, &trace),
    })
}
