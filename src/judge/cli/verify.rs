//! `judge verify`: checks problems as their author would.

use anyhow::Result;

use crate::report::{Format, Report};
use crate::verify::{self, Options};

pub(super) fn run(options: &Options) -> Result<u8> {
    let mut report = Report::on_stdout(Format::Human);
    let results = verify::run(options, &mut report)?;
    report.verified(&results)
}
