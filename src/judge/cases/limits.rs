//! Reads the limits that Polygon and Luogu keep beside their cases.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Suite, kattis};
use crate::settings::Settings;
use crate::text::{self, show_path};

/// Adds to `suite` the limits that lie beside the cases at `path`, looking no higher than `fence`.
pub(super) fn read(suite: &mut Suite, path: &Path, fence: &Path) -> Result<()> {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let package =
        folder.parent().filter(|parent| folder.ends_with("tests") && parent.starts_with(fence));
    let polygon = package.unwrap_or(folder).join("problem.xml");
    if polygon.is_file() {
        let xml = text::read(&polygon)?;
        let number = |tag: &str| {
            xml.split_once(&format!("<{tag}>"))?.1.split('<').next()?.trim().parse::<f64>().ok()
        };
        suite.settings.time_limit = number("time-limit").map(|milliseconds| milliseconds / 1000.0);
        suite.settings.memory_limit =
            number("memory-limit").map(|bytes| bytes / f64::from(1 << 20));
    }

    let luogu = folder.join("config.yml");
    if luogu.is_file() {
        let yaml = kattis::load(&luogu)?;
        for case in &mut suite.cases {
            let entry = &yaml[&*case.input.file_name().unwrap_or_default().to_string_lossy()];
            let number = |key: &str| entry[key].as_i64().map(|number| number as f64);
            case.settings = Settings {
                time_limit: number("timeLimit").map(|milliseconds| milliseconds / 1000.0),
                memory_limit: number("memoryLimit").map(|kib| kib / 1024.0),
                ..Settings::default()
            };
            case.settings.validate().with_context(|| show_path(&luogu))?;
        }
    }
    Ok(())
}
