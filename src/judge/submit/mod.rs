//! The two ways to a judge: Kattis's protocol for scripts, and the clipboard.

mod account;
mod clipboard;
mod kattis;
mod submission;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::account::Account;
use self::kattis::{Session, Verdict};
use self::submission::Submission;
use crate::bundle::judges::{Judge, split_url};
use crate::bundle::{Bundle, Task};
use crate::draft;
use crate::judging::Observer;
use crate::text::{escape, show_path};

pub(crate) trait Listener: Observer {
    /// Kattis has the file, and will show its verdict on `page`.
    fn sent(&mut self, page: &str) -> Result<()>;
}

pub(crate) enum Outcome {
    Judged(Verdict),
    /// Other judges put a captcha before scripts, so the last step is the user's.
    HandedOver {
        file: Upload,
        clipboard: Clipboard,
        page: Option<String>,
    },
}

/// The file for a judge that has a form for uploads.
pub(crate) enum Upload {
    /// Bundling has changed nothing.
    Source(PathBuf),
    Written(PathBuf),
}

pub(crate) enum Clipboard {
    Filled,
    Missing,
    /// A clipboard holds Unicode, and the source's encoding is unknown.
    NotUnicode,
}

/// Nothing is sent unless the bundle passes or the user `insists`, and the user `agrees` to send it.
pub(crate) fn run(
    task: &mut Task,
    insists: impl FnOnce() -> Result<bool>,
    agrees: impl FnOnce(&str) -> Result<bool>,
    listener: &mut dyn Listener,
) -> Result<Outcome> {
    let (host, _) = split_url(task.url.as_deref().unwrap_or_default());
    let submission = Submission::to(task.url.as_deref().unwrap_or_default());
    // A school's own Kattis may have any domain, which the user's account then names.
    if task.judge.is_none() && submission.is_ok() && Account::load().is_ok_and(|it| it.is_at(host))
    {
        task.judge = Some(Judge::named("kattis")?);
    }
    if task.judge.is_none_or(|judge| judge.id != "kattis") {
        return hand_over(&task.verified(insists, listener)?, task);
    }
    // What is missing is told before verifying, which takes time.
    let (submission, account) = (submission?, Account::load()?);
    let bundle = task.verified(insists, listener)?;
    if !account.is_at(host) {
        let own = account.host();
        listener
            .note(&escape(format!("the problem is on {host}, but .kattisrc sends it to {own}")));
    }
    let question = format!("Submit to {submission} on {} as {}?", account.host(), account.user);
    ensure!(agrees(&escape(question))?, "nothing was sent; answer `y`, or give --yes");

    listener.working("logging in");
    let session = Session::log_in(&account, kattis::PATIENCE)?;
    listener.working("sending");
    let page = session.submit(&submission, &bundle)?;
    listener.sent(&page)?;
    session.follow(&page, |progress| listener.working(&progress)).map(Outcome::Judged)
}

fn hand_over(bundle: &Bundle, task: &Task) -> Result<Outcome> {
    let file = upload(bundle, task)?;
    let clipboard = match bundle.as_text() {
        Some(text) if clipboard::copy(&text) => Clipboard::Filled,
        Some(_) => Clipboard::Missing,
        None => Clipboard::NotUnicode,
    };
    let page = (task.url.as_ref())
        .map(|url| Judge::of_url(url).map_or(url.clone(), |judge| judge.submission_page(url)));
    Ok(Outcome::HandedOver { file, clipboard, page })
}

/// A workspace has `target/` for such files. In a plain folder, nothing is left behind.
fn upload(bundle: &Bundle, task: &Task) -> Result<Upload> {
    let problem = task.plan.problem.as_ref();
    let folder = match problem {
        Some(problem) => problem.root.join("target").join("submit"),
        None if bundle.is_copy_of(&task.file) => return Ok(Upload::Source(task.file.clone())),
        None => tempfile::TempDir::with_prefix("judge-submit-")?.keep(),
    };
    fs_err::create_dir_all(&folder)?;
    let stem = match problem.filter(|problem| problem.name == task.plan.name) {
        Some(problem) => problem.name.clone(),
        None => task.file.file_stem().unwrap_or_default().display().to_string(),
    };
    let file = folder.join(format!("{stem}.{}", bundle.language.extension()));
    draft::replace(&file, &bundle.bytes[..])
        .with_context(|| format!("cannot write {}", show_path(&file)))?;
    Ok(Upload::Written(file))
}
