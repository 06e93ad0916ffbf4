//! `judge submit`, against a mock of Kattis and a mock of the clipboard.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::command::repository;
use crate::mock::{Mock, reply};
use crate::project::Project;

const TOKEN: &str = "0123-secret-token";

fn logged_in() -> String {
    reply("200 OK\r\nSet-Cookie: a=1; Path=/\r\nSet-Cookie: b=2; HttpOnly", "Login successful")
}

fn received() -> String {
    reply("200 OK", "Submission received. Submission ID: 77.")
}

fn status(id: u32) -> String {
    reply("200 OK", &format!(r#"{{"status_id": {id}, "testcase_index": 1, "row_html": ""}}"#))
}

fn kattis(replies: Vec<String>) -> (Project, Mock) {
    let project = repository("https://open.kattis.com/contests/cup/problems/twice?tab=metadata");
    let mock = Mock::start(replies);
    let url = &mock.url;
    let pages = format!(
        "loginurl: {url}/login\nsubmissionurl: {url}/submit\nsubmissionsurl: {url}/submissions"
    );
    project.write(
        ".kattisrc",
        format!("[user]\nusername: ada\ntoken: {TOKEN}\n\n[kattis]\n{pages}\n"),
    );
    (project, mock)
}

fn submit(project: &Project, flags: &str, typed: &str) -> Assert {
    let result = project.judge(&format!("submit double {flags}")).write_stdin(typed).assert();
    result.stdout(contains(TOKEN).not()).stderr(contains(TOKEN).not())
}

#[test]
fn a_confirmed_submission_is_sent_once_and_followed() {
    let hiccup = reply("502 Bad Gateway", "");
    let (project, mock) =
        kattis(vec![logged_in(), received(), status(3), hiccup, status(5), status(16)]);
    submit(&project, "", "y\n")
        .success()
        .stderr(contains("Submit to problem twice of contest cup on 127.0.0.1 as ada? [y/N]"))
        .stdout(format!("submitted: {}/submissions/77\nAccepted\n", mock.url));
    let poll = "GET /submissions/77?json";
    assert_eq!(mock.summary(), ["POST /login", "POST /submit", poll, poll, poll, poll]);

    let requests = mock.requests();
    assert!(requests.iter().all(|request| request.contains("user-agent: kattis-cli-submit\r\n")));
    assert!(requests[0].ends_with(&format!("user=ada&script=true&token={TOKEN}")));
    assert!(
        requests[1..].iter().all(|it| it.contains("cookie: a=1; b=2\r\n") && !it.contains(TOKEN))
    );
    let fields =
        [("submit", "true"), ("submit_ctr", "2"), ("language", "Rust"), ("script", "true")];
    for (name, value) in fields.into_iter().chain([("problem", "twice"), ("contest", "cup")]) {
        assert!(
            requests[1].contains(&format!("name=\"{name}\"\r\n\r\n{value}\r\n")),
            "{}",
            requests[1]
        );
    }
    assert!(requests[1].contains("name=\"sub_file[]\"; filename=\"main.rs\""));
    assert!(requests[1].contains(&format!("\r\n\r\n{}\r\n--", project.bundle("double"))));
}

#[test]
fn nothing_is_sent_without_a_yes_passing_cases_and_an_account() {
    let (project, mock) = kattis(Vec::new());
    for typed in ["n\n", ""] {
        submit(&project, "", typed).code(2).stderr(contains("nothing was sent"));
    }
    project.write("testdata/double/1.out", "43\n");
    submit(&project, "--yes", "y\n").code(1).stderr(contains("WA").and(contains("--force")));
    submit(&project, "--force", "n\n").code(2).stderr(contains("nothing was sent"));
    std::fs::remove_file(project.path(".kattisrc")).unwrap();
    submit(&project, "--yes", "").code(2).stderr(contains("download/kattisrc"));
    assert!(mock.requests().is_empty());
}

#[test]
fn only_a_kattis_problem_goes_to_kattis() {
    let (project, mock) = kattis(vec![logged_in(), received(), status(16)]);
    let set_url =
        |url: &str| project.write("problems/double/problem.toml", format!("url = '{url}'"));
    set_url("https://www.spoj.com/problems/TEST");
    submit(&project, "--yes --for kattis", "")
        .code(2)
        .stderr(contains("must name a Kattis problem"));
    assert!(mock.requests().is_empty());
    set_url(&format!("{}/problems/twice", mock.url));
    submit(&project, "--yes", "").success().stdout(contains("Accepted"));
}

#[test]
fn a_problem_of_a_course_goes_to_its_assignment() {
    let (project, mock) = kattis(vec![logged_in(), received(), status(16)]);
    let url = "https://kth.kattis.com/courses/ALG/fall/assignments/x7/problems/twice";
    project.write("problems/double/problem.toml", format!("url = '{url}'"));
    submit(&project, "", "y\n").success().stderr(contains("problem twice of assignment x7"));
    let sent = &mock.requests()[1];
    assert!(sent.contains("name=\"assignment\"\r\n\r\nx7\r\n") && !sent.contains("contest"));
}

#[test]
#[ignore = "needs g++, gcc, Python and Java"]
fn a_loose_file_goes_to_kattis_under_the_name_of_its_language() {
    let java = "public class Hello { public static void main(String[] words) {} }";
    for (file, source, language, name, class) in [
        ("a.cpp", "int main() {}\n", "C++", "main.cpp", ""),
        ("a.c", "int main() {}\n", "C", "main.c", ""),
        ("a.py", "pass", "Python 3", "main.py", ""),
        ("a.java", java, "Java", "Hello.java", "Hello"),
    ] {
        let (project, mock) = kattis(vec![logged_in(), received(), status(16)]);
        project.write(file, source);
        std::fs::remove_dir_all(project.path("problems")).unwrap();
        let arguments = format!("submit {file} --yes --url {}/problems/hello", mock.url);
        project.judge(&arguments).assert().success();
        let sent = &mock.requests()[1];
        for (field, value) in [("language", language), ("mainclass", class), ("problem", "hello")] {
            assert!(sent.contains(&format!("name=\"{field}\"\r\n\r\n{value}\r\n")), "{sent}");
        }
        assert!(sent.contains(&format!("filename=\"{name}\"")) && sent.contains(source), "{sent}");
    }
}

#[test]
fn the_verdict_decides_the_exit_status() {
    let refused = r#"{"status_id": 8, "feedback_html": "<pre>error: Vec&lt;u8&gt;\u001b</pre>"}"#;
    let row = |words: &str| {
        let cells = format!(
            "<td data-type='status'><div class='status'><i></i><span>{words}</span></div></td>\
             <td data-type='problem'>Twice (2)</td>"
        );
        reply(
            "200 OK",
            &format!(r#"{{"status_id": 16, "row_html": "{}"}}"#, cells.replace('\'', "\\\"")),
        )
    };
    for (last, code, text) in [
        (row("Accepted (37.5)"), 0, "Accepted, score 37.5\n"),
        (row("Accepted (100/100)"), 0, "Accepted, score 100/100\n"),
        (row("Accepted (99.5 / 100)"), 1, "Partly accepted, score 99.5 / 100\n"),
        (row("Accepted (0)"), 1, "Partly accepted, score 0\n"),
        (row("Accepted (37)<i class='is-rejected'>"), 1, "Partly accepted, score 37\n"),
        (row("Accepted"), 0, "Accepted\n"),
        (status(14), 1, "Wrong Answer\n"),
        (reply("200 OK", refused), 1, "Compile Error\nerror: Vec<u8>\\x1b\n"),
        (status(6), 2, "Judge Error\n"),
        (status(99), 2, "Unknown verdict 99\n"),
    ] {
        let (project, _mock) = kattis(vec![logged_in(), received(), last]);
        submit(&project, "--yes", "").code(code).stdout(predicates::str::ends_with(text));
    }
}

#[test]
fn a_refusal_or_an_odd_reply_is_explained_and_nothing_is_sent_again() {
    let echo = format!("<p>No such problem for {TOKEN}</p>");
    for (replies, message, submissions) in [
        (vec![reply("403 Forbidden", &echo)], "refused the username or token", 0),
        (vec!["garbage\r\n\r\n".to_owned()], "cannot log in", 0),
        (vec![logged_in(), reply("403 Forbidden", &echo)], "No such problem for (hidden)", 1),
        (vec![logged_in(), reply("200 OK", "Out of tokens")], "no submission ID: Out of tokens", 1),
        (vec![logged_in(), reply("500 Oops", "")], "may have arrived", 1),
        (vec![logged_in()], "may have arrived", 1),
        (vec![logged_in(), received(), reply("200 OK", "<html>")], "its verdict cannot be read", 1),
    ] {
        let (project, mock) = kattis(replies);
        submit(&project, "--yes", "").code(2).stderr(contains(message));
        assert_eq!(mock.summary().iter().filter(|it| *it == "POST /submit").count(), submissions);
    }
}

#[test]
fn a_redirect_takes_neither_the_token_nor_the_file_elsewhere() {
    let elsewhere = Mock::start(Vec::new());
    let redirect = reply(&format!("307 Temporary Redirect\r\nLocation: {}/", elsewhere.url), "");
    for replies in [vec![redirect.clone()], vec![logged_in(), redirect]] {
        let (project, _mock) = kattis(replies);
        submit(&project, "--yes", "").code(2).stderr(contains("307"));
    }
    assert!(elsewhere.requests().is_empty());
}

/// Submits with a clipboard tool that writes to the file `pasted`. Every other tool that could reach
/// the real clipboard is shadowed by one that fails.
#[cfg(unix)]
fn with_clipboard(project: &Project, working: &str, arguments: &str) -> Assert {
    let script = format!("case $0 in */{working}) cat > pasted;; *) exit 1;; esac");
    let install = "mkdir -p tools; for tool in wl-copy xclip xsel pbcopy clip.exe; do \
                       printf '#!/bin/sh\\n%s\\n' \"$0\" > tools/$tool; chmod +x tools/$tool; done";
    project.command("sh", "-c").args([install, &script]).assert().success();
    let path = format!("{}:{}", project.path("tools").display(), std::env::var("PATH").unwrap());
    project
        .judge(arguments)
        .env("PATH", path)
        .env("TMPDIR", project.path("tools"))
        .assert()
        .success()
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc"]
fn a_plain_folder_gets_no_litter_and_the_clipboard_no_changed_program() {
    let project = Project::new(
        "//- tests/b/problem.toml\nurl = 'https://codeforces.com/contest/4/problem/B'\n\
         //- tests/b/1.in\n//- tests/b/1.out\n//- own.h\nint own;\n",
    );
    project.write("b.c", b"int main() {} // \xb8\xf6\r\n");
    let said = contains("b.c is ready as it is").and(contains("contest/4/submit/B"));
    with_clipboard(&project, "xclip", "submit").stdout(said);
    assert!(project.read("pasted").starts_with("int main() {} // \u{fffd}"));

    project.write("b.c", b"#include \"own.h\"\nchar *s = \"\xb8\xf6\"; int main() {}");
    with_clipboard(&project, "xclip", "submit")
        .stdout(contains("wrote"))
        .stderr(contains("not UTF-8"));
    assert!(!project.read("pasted").contains("own") && !project.path("target").exists());
}

#[cfg(unix)]
#[test]
fn other_judges_get_a_file_the_clipboard_and_a_page() {
    let project = repository("https://cses.fi/problemset/task/1193");
    let tools = |working| with_clipboard(&project, working, "submit double");
    let page = "paste it at https://cses.fi/problemset/submit/1193/\n";
    tools("none")
        .stdout(format!("wrote target/submit/double.rs\n{page}"))
        .stderr(contains("no clipboard"));
    tools("xclip")
        .stdout(format!("wrote target/submit/double.rs\ncopied it to the clipboard\n{page}"));
    assert_eq!(project.read("pasted"), project.bundle("double"));
    assert_eq!(project.read("target/submit/double.rs"), project.bundle("double"));
}
