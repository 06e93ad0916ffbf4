//! Kotlin. It runs on Java's virtual machine, whose module sets the limits and reads the crashes.

use super::{Language, Method, Template};

pub(super) static KOTLIN: Language = Language {
    key: "kotlin",
    name: "Kotlin",
    extensions: &["kt"],
    template: Template { file: "main.kt", code: TEMPLATE, ignored: "*.class\n*.jar\n" },
    time_factor: 5,
    method: Method::Commands {
        build: Some("kotlinc {source} -include-runtime -d {binary}.jar"),
        run: "java -DONLINE_JUDGE=true -jar {binary}.jar",
    },
    ..Language::BLANK
};

const TEMPLATE: &str = r#"fun main() {
    val n = readln().trim().split(" ")[0].toLong()

    println("not solved yet for n = $n")
}
"#;
