//! Kattis's protocol for scripts: log in, send one file once, and ask for the verdict until it is final.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use ureq::http::{Response, header};
use ureq::tls::TlsConfig;
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, Body};

use super::account::{Account, is_loopback};
use super::submission::Submission;
use crate::bundle::Bundle;
use crate::text::{crop, escape};

/// How long one request may take.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// Asking for a verdict changes nothing, so it alone is tried again.
const POLL_ATTEMPTS: u32 = 4;

pub(crate) struct Verdict {
    pub(crate) name: String,
    /// What the judge's compiler said, if anything.
    pub(crate) feedback: String,
    pub(crate) exit_status: u8,
}

#[derive(Deserialize)]
struct Status {
    status_id: u32,
    testcase_index: Option<u32>,
    feedback_html: Option<String>,
    row_html: Option<String>,
}

impl Status {
    /// The submission's row has an icon for each case.
    fn has_rejected_case(&self) -> bool {
        let icons = self.row_html.iter().flat_map(|row| row.split("<i class=\"").skip(1));
        icons.filter_map(|icon| icon.split('"').next()).any(|class| class.contains("rejected"))
    }
}

pub(crate) struct Session<'a> {
    account: &'a Account,
    agent: Agent,
    cookies: String,
}

impl<'a> Session<'a> {
    pub(crate) fn log_in(account: &'a Account, patience: Duration) -> Result<Self> {
        let mut config = Agent::config_builder()
            .user_agent("kattis-cli-submit")
            .timeout_global(Some(patience))
            .http_status_as_error(false)
            .tls_config(tls())
            // A redirect could carry the token to another host, or send the file a second time.
            .max_redirects(0)
            .max_idle_connections(0);
        // Only loopback may go without TLS, and a proxy would then see everything.
        if [&account.login, &account.submit, &account.submissions].into_iter().any(is_loopback) {
            config = config.proxy(None);
        }
        let mut session = Self { account, agent: config.build().into(), cookies: String::new() };
        let (kind, secret) = &account.secret;
        let form = [("user", account.user.as_str()), ("script", "true"), (kind, secret)];
        let host = account.login.host().unwrap_or_default();
        let reply = session.agent.post(&account.login).send_form(form);
        let reply = reply.map_err(|error| {
            anyhow!("cannot log in to {host}: {}; nothing was sent", explain(&error))
        })?;
        match reply.status().as_u16() {
            200 => {}
            403 => bail!("{host} refused the username or {kind} in .kattisrc; nothing was sent"),
            _ => bail!("{host} answered the login with {}; nothing was sent", reply.status()),
        }
        let cookies = reply.headers().get_all(header::SET_COOKIE).iter();
        let cookies: Vec<_> =
            cookies.filter_map(|cookie| cookie.to_str().ok()?.split(';').next()).collect();
        session.cookies = cookies.join("; ");
        Ok(session)
    }

    /// Sends the file, and returns the page of the submission.
    pub(crate) fn submit(&self, submission: &Submission, bundle: &Bundle) -> Result<String> {
        let file = Part::bytes(&bundle.bytes)
            .file_name(&bundle.name)
            .mime_str("application/octet-stream")?;
        let mut form = Form::new();
        // Kattis's own names for the languages.
        let language = match bundle.language.name {
            "Python" => "Python 3",
            "JavaScript" => "JavaScript (Node.js)",
            other => other,
        };
        // The compiler names this class after main.kt.
        let implied_class = if language == "Kotlin" { "MainKt" } else { "" };
        let class = bundle.main_class.as_deref().unwrap_or(implied_class);
        let fields =
            [("submit", "true"), ("submit_ctr", "2"), ("language", language), ("mainclass", class)];
        let more = [("problem", submission.problem.as_str()), ("tag", ""), ("script", "true")];
        let part_of = submission.part_of.as_ref().map(|(kind, id)| (*kind, id.as_str()));
        for (name, value) in fields.into_iter().chain(more).chain(part_of) {
            form = form.text(name, value);
        }
        let list = &self.account.submissions;
        let may_have_arrived = |what| {
            anyhow!("{what}\nThe file may have arrived, so it was not sent again: look at {list}")
        };
        let request = self.agent.post(&self.account.submit).header(header::COOKIE, &self.cookies);
        let (status, text) =
            read(request.send(form.part("sub_file[]", file))).map_err(|error| {
                may_have_arrived(format!("no reply to the submission: {}", explain(&error)))
            })?;
        let after_label = text.split_once("Submission ID: ").map_or("", |(_, rest)| rest);
        let id = after_label.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let said = crop(&self.plain_text(&text), 500);
        ensure!(!status.is_client_error(), "Kattis refused the submission with {status}: {said}");
        if !status.is_success() || id.is_empty() {
            return Err(may_have_arrived(format!(
                "Kattis answered {status} with no submission ID: {said}"
            )));
        }
        Ok(format!("{list}/{id}"))
    }

    /// Waits for the verdict on `page`, telling `progress` how far the judge has come.
    pub(crate) fn follow(&self, page: &str, mut progress: impl FnMut(String)) -> Result<Verdict> {
        let (start, mut failures) = (Instant::now(), 0);
        while start.elapsed() < LONGEST_WAIT {
            match self.status(page) {
                Ok(status) if status.status_id > 5 => return Ok(self.verdict(&status)),
                Ok(status) => {
                    failures = 0;
                    progress(match (status.status_id, status.testcase_index) {
                        (5, Some(done)) => format!("running: {done} done"),
                        (3, _) => "compiling".to_owned(),
                        _ => "waiting".to_owned(),
                    });
                }
                Err(_) if failures + 1 < POLL_ATTEMPTS => failures += 1,
                Err(error) => bail!(
                    "the file was submitted, but its verdict cannot be read: {error}; look at {page}"
                ),
            }
            sleep(POLL_INTERVAL * (1 + failures));
        }
        bail!("the file was submitted, but has no verdict after ten minutes; look at {page}")
    }

    fn status(&self, page: &str) -> Result<Status> {
        let request = self.agent.get(format!("{page}?json")).header(header::COOKIE, &self.cookies);
        let (status, text) = read(request.call()).map_err(|error| anyhow!(explain(&error)))?;
        ensure!(status.is_success(), "Kattis answered {status}");
        serde_json::from_str(&text).ok().context("the reply is not a status")
    }

    fn verdict(&self, status: &Status) -> Verdict {
        let (name, exit_status) = match status.status_id {
            6 => ("Judge Error", 2),
            8 => ("Compile Error", 1),
            9 => ("Run-Time Error", 1),
            10 => ("Memory Limit Exceeded", 1),
            11 => ("Output Limit Exceeded", 1),
            12 => ("Time Limit Exceeded", 1),
            13 => ("Illegal Function", 1),
            14 => ("Wrong Answer", 1),
            16 => ("Accepted", 0),
            other => (&*format!("Unknown verdict {other}"), 2),
        };
        let feedback = self.plain_text(status.feedback_html.as_deref().unwrap_or_default());
        let feedback = crop(&feedback, 4000);
        let Some(score) = self.score(status) else {
            return Verdict { name: name.to_owned(), feedback, exit_status };
        };
        if exit_status == 0 && (is_partial(&score) || status.has_rejected_case()) {
            let name = format!("Partly accepted, score {score}");
            return Verdict { name, feedback, exit_status: 1 };
        }
        Verdict { name: format!("{name}, score {score}"), feedback, exit_status }
    }

    /// On a scoring problem, the status cell of the submission's row reads `Accepted (25)`
    /// or `Accepted (25/100)`.
    fn score(&self, status: &Status) -> Option<String> {
        let (_, cell) = status.row_html.as_ref()?.split_once("data-type=\"status\"")?;
        let words = self.plain_text(cell.split_once('>')?.1.split("</td>").next()?);
        let score = words.split_once('(')?.1.split_once(')')?.0.trim();
        let is_number = score.split('/').all(|part| part.trim().parse::<f64>().is_ok());
        is_number.then(|| escape(score))
    }

    /// The words of a reply, without its markup, and without any secret that it echoes.
    fn plain_text(&self, html: &str) -> String {
        let mut parts = html.split('<');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (tag, words) = part.split_once('>').unwrap_or(("", part));
            text += if tag.starts_with("br") { "\n" } else { "" };
            text += words;
        }
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&#039;", "'"),
            ("&#39;", "'"),
            ("&amp;", "&"),
        ];
        let text = entities.iter().fold(text, |text, (entity, sign)| text.replace(entity, sign));
        text.trim().replace(&self.account.secret.1, "(hidden)")
    }
}

/// Whether a score such as `25/100` is below its maximum. Without one, only 0 is known to be.
fn is_partial(score: &str) -> bool {
    let numbers: Vec<f64> = score.split('/').filter_map(|part| part.trim().parse().ok()).collect();
    match numbers[..] {
        [points, most] => points < most,
        _ => numbers == [0.0],
    }
}

fn read(
    reply: Result<Response<Body>, ureq::Error>,
) -> Result<(ureq::http::StatusCode, String), ureq::Error> {
    let mut reply = reply?;
    let body = reply.body_mut().read_to_vec()?;
    Ok((reply.status(), String::from_utf8_lossy(&body).into_owned()))
}

fn explain(error: &ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "it timed out".to_owned(),
        ureq::Error::Io(error) => error.to_string(),
        ureq::Error::Protocol(_) => "the reply is not HTTP".to_owned(),
        other => other.to_string(),
    }
}

/// Windows and macOS bring their own TLS, which needs no C compiler.
#[cfg(any(windows, target_os = "macos"))]
fn tls() -> TlsConfig {
    use ureq::tls::{RootCerts, TlsProvider};
    TlsConfig::builder()
        .provider(TlsProvider::NativeTls)
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

#[cfg(not(any(windows, target_os = "macos")))]
fn tls() -> TlsConfig {
    // It lacks only post-quantum key exchange, and its successor takes minutes to compile.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into()).build()
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    /// A server that never answers, and an account on it.
    fn silent_server() -> (TcpListener, Account) {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let base = format!("http://{}", server.local_addr().unwrap());
        let file = format!(
            "[user]\nusername: a\ntoken: t\n[kattis]\nloginurl: {base}/login\nsubmissionurl: {base}/submit"
        );
        (server, Account::parse(&file).unwrap())
    }

    #[test]
    fn a_login_that_times_out_sends_nothing() {
        let (_server, account) = silent_server();
        let error = Session::log_in(&account, Duration::from_millis(100)).err().unwrap();
        assert_eq!(error.to_string(), "cannot log in to 127.0.0.1: it timed out; nothing was sent");
    }

    #[test]
    fn a_submission_that_times_out_is_not_repeated() {
        let (server, account) = silent_server();
        let config =
            Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_millis(300)));
        let session =
            Session { account: &account, agent: config.build().into(), cookies: String::new() };
        let submission = Submission { problem: "hello".to_owned(), part_of: None };
        let bundle = Bundle::new(&crate::language::rust::RUST, "fn main() {}".into(), Vec::new());
        let error = session.submit(&submission, &bundle).unwrap_err().to_string();
        assert!(error.contains("it timed out") && error.contains("may have arrived"), "{error}");
        server.set_nonblocking(true).unwrap();
        assert_eq!(server.incoming().take_while(Result::is_ok).count(), 1);
    }
}
