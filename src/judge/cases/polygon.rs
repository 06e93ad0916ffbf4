//! Reads a Polygon package: the tests, points, limits, checker and interactor that `problem.xml` names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::listing::{inside, name_of};
use super::package::{MOST_SOURCE_KIB, Package, Tool, and_more, read_small, single_source};
use super::xml::Element;
use super::{Answer, Case, Suite, folder_of, layout};
use crate::check::Scale;
use crate::group::{Combine, Group, Member};
use crate::language::{Dialect, Language};
use crate::settings::FileName;
use crate::text::{escape, show_path};

pub(super) const MANIFEST: &str = "problem.xml";
const MOST_TESTS: usize = 20_000;
/// What a testlib checker can know only from arguments that we do not pass.
const GROUP_CALLS: [&str; 2] = ["checker.group()", "checker.testset()"];

/// The cases at `path`, if that is a package within `fence`, or some of its tests.
pub(super) fn read(path: &Path, fence: &Path) -> Result<Option<Suite>> {
    let mut roots = folder_of(path).ancestors().take(2).filter(|root| root.starts_with(fence));
    let Some(root) = roots.find(|root| root.join(MANIFEST).is_file()) else { return Ok(None) };
    let manifest = root.join(MANIFEST);
    let document = Element::load(&manifest)?;
    let problem = document.first("problem").unwrap_or(&document);
    Reader { root, problem }.suite(path).with_context(|| show_path(&manifest))
}

struct Reader<'a> {
    root: &'a Path,
    problem: &'a Element,
}

impl Reader<'_> {
    fn suite(&self, path: &Path) -> Result<Option<Suite>> {
        let mut sets = self.problem.all("judging/testset");
        sets.sort_by_key(|set| set.attribute("name") != Some("tests"));
        let mut package = self.package()?;
        let (set, mut suite) = match self.first_with_tests(&sets, path)? {
            Some((set, cases)) => {
                let scoring = scoring(set, &cases)?;
                let mut suite = self.listed(cases, path, &mut package)?;
                match package.absent {
                    None => suite.scoring = scoring,
                    Some(_) => {
                        suite.unscored = scoring.map(|_| "some tests are missing".to_owned())
                    }
                }
                (set, suite)
            }
            None if [self.root, &self.root.join("tests")].contains(&folder_of(path)) => {
                (sets.first().copied().unwrap_or(self.problem), layout::scan(path)?)
            }
            None => return Ok(None),
        };
        for other in sets.iter().filter(|other| path == self.root && !std::ptr::eq(**other, set)) {
            let name = escape(other.attribute("name").unwrap_or_default());
            package.notes.push(format!("the testset `{name}` is judged only if --cases names it"));
        }
        suite.settings.time_limit = number(set.text("time-limit"))?.map(|ms| ms / 1000.0);
        suite.settings.memory_limit =
            number(set.text("memory-limit"))?.map(|bytes| bytes / f64::from(1 << 20));
        suite.settings.input_file = self.named_file("input-file", "stdin")?;
        suite.settings.output_file = self.named_file("output-file", "stdout")?;
        Ok(Some(Suite { package: Some(package), ..suite }))
    }

    fn judging(&self, attribute: &str) -> Option<&str> {
        self.problem.first("judging")?.attribute(attribute)
    }

    fn named_file(&self, attribute: &str, standard: &str) -> Result<Option<FileName>> {
        let name = self.judging(attribute).filter(|name| *name != standard);
        name.map(str::parse).transpose().map_err(|error| anyhow!("{attribute}: {error}"))
    }

    /// The first testset that lists tests at `path`, with those tests.
    fn first_with_tests<'a>(
        &self,
        sets: &[&'a Element],
        path: &Path,
    ) -> Result<Option<(&'a Element, Vec<Case>)>> {
        let mut room = MOST_TESTS;
        for &set in sets {
            let Some(inputs) = set.text("input-path-pattern") else { continue };
            let answers = set.text("answer-path-pattern").map_or(format!("{inputs}.a"), Into::into);
            let tests = set.all("tests/test");
            let count = tests.len().max(number(set.text("test-count"))?.unwrap_or(0.0) as usize);
            ensure!(count <= room, "it lists more than {MOST_TESTS} tests");
            room -= count;
            let mut cases = Vec::new();
            for index in 0..count {
                let input = self.file(&numbered(inputs, index + 1)?)?;
                let answer = self.file(&numbered(&answers, index + 1)?)?;
                if input.starts_with(path) || answer.starts_with(path) {
                    let scale = self.scale(tests.get(index).copied())?;
                    cases.push(Case { scale, ..case(input, answer, path) });
                }
            }
            if !cases.is_empty() {
                return Ok(Some((set, cases)));
            }
        }
        Ok(None)
    }

    fn scale(&self, test: Option<&Element>) -> Result<Scale> {
        if self.judging("treat-points-from-checker-as-percent") == Some("true") {
            return Ok(Scale::OutOf(100.0));
        }
        let points = number(test.and_then(|test| test.attribute("points")))?;
        // Polygon writes 0 for each test whose points its group holds.
        Ok(points.filter(|points| *points > 0.0).map_or(Scale::Unknown, Scale::OutOf))
    }

    /// The tests that are there. A standard package leaves out those that a generator makes.
    fn listed(&self, cases: Vec<Case>, path: &Path, package: &mut Package) -> Result<Suite> {
        let count = cases.len();
        let (cases, absent): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| case.input.is_file());
        if let Some(first) = absent.first() {
            let (name, more) = (escape(&first.name), and_more(absent.len()));
            let message = format!(
                "the package lacks {name}{more} of its {count} tests; \
                 get the full package, or run its doall.sh"
            );
            ensure!(!cases.is_empty(), message);
            package.absent = Some(message);
        }
        let folder = cases.first().and_then(|case| case.input.parent());
        if let Some(folder) = folder.filter(|folder| path.is_dir() && *folder != self.root) {
            let known: HashSet<_> = cases.iter().map(|case| &case.input).collect();
            let mut others = layout::scan(folder)?.cases;
            others.retain(|case| !known.contains(&case.input));
            package.notes.extend(others.first().map(|first| {
                let (name, more) = (escape(&first.name), and_more(others.len()));
                format!("the test {name}{more} is not listed in {MANIFEST}, and is not judged")
            }));
        }
        Ok(Suite { cases, ..Suite::default() })
    }

    fn package(&self) -> Result<Package> {
        let mut package = Package {
            format: "Polygon",
            checker: self.tool("checker")?,
            interactor: self.tool("interactor")?,
            ..Package::default()
        };
        let tags = self.problem.all("tags/tag");
        if self.judging("run-count").is_some_and(|count| count != "1")
            || tags.iter().any(|tag| tag.attribute("value") == Some("run-twice"))
        {
            package.unsupported.push("a run-twice problem (run-count)".to_owned());
        }
        for asset in ["scorer", "arbiter", "strategy"] {
            if self.problem.first(&format!("assets/{asset}")).is_some() {
                package.unsupported.push(format!("its {asset}"));
            }
        }
        for resource in self.problem.all("files/resources/file") {
            let assets = resource.all("assets/asset");
            if assets.iter().any(|asset| asset.attribute("name") == Some("solution")) {
                let name = escape(resource.attribute("path").unwrap_or_default());
                let types = resource.attribute("for-types").unwrap_or("*").split(';');
                let languages = types.filter_map(languages_of_type);
                package.added_code.extend(languages.map(|it| (it, format!("the grader {name}"))));
            }
        }
        Ok(package)
    }

    fn tool(&self, role: &str) -> Result<Option<Tool>> {
        let mut programs = self.problem.all("assets/programs/program").into_iter();
        let program = programs.find(|program| program.attribute("name") == Some(role));
        let Some(asset) = self.problem.first(&format!("assets/{role}")).or(program) else {
            return Ok(None);
        };
        if let Some(kind) = asset.attribute("type").filter(|kind| *kind != "testlib") {
            return Ok(Some(Err(format!("the package's {role} is of the type {}", escape(kind)))));
        }
        let sources = self.files(&[asset.all("source"), asset.all("copy")].concat())?;
        let Some(source) = sources.iter().find(|file| file.is_file()).or(sources.first()) else {
            return Ok(Some(Err(format!("the package has no source of its {role}"))));
        };
        let mut tool = single_source(role, source)?;
        if let Ok(program) = &mut tool {
            let kind = asset.first("source").and_then(|source| source.attribute("type"));
            program.dialect = kind.and_then(Dialect::of_polygon_type);
            let code = read_small(source, MOST_SOURCE_KIB)?;
            let code = String::from_utf8_lossy(&code);
            if let Some(call) = GROUP_CALLS.iter().find(|call| code.contains(**call)) {
                return Ok(Some(Err(format!("the {role} calls {call}, which is not supported"))));
            }
            // Polygon builds each program in one folder with all resources, such as testlib.h.
            let mut resources = self.files(&self.problem.all("files/resources/file"))?;
            resources.push(self.root.join("files/testlib.h"));
            for file in resources.into_iter().filter(|file| file.is_file()) {
                program.files.entry(file.file_name().unwrap_or_default().into()).or_insert(file);
            }
        }
        Ok(Some(tool))
    }

    fn files(&self, elements: &[&Element]) -> Result<Vec<PathBuf>> {
        elements.iter().filter_map(|it| it.attribute("path")).map(|path| self.file(path)).collect()
    }

    fn file(&self, relative: &str) -> Result<PathBuf> {
        inside(self.root, relative)
    }
}

fn case(input: PathBuf, answer: PathBuf, path: &Path) -> Case {
    let name = name_of(&input, folder_of(path));
    let answer = if answer.is_file() { Answer::File(answer) } else { Answer::Missing(answer) };
    Case::new(name, input, answer)
}

/// The groups of a testset that has points, if `cases` are all of its tests.
fn scoring(set: &Element, cases: &[Case]) -> Result<Option<Group>> {
    let tests = set.all("tests/test");
    let declared = set.all("groups/group");
    let has_points = tests.iter().chain(&declared).any(|it| it.attribute("points").is_some());
    if !has_points || tests.len() != cases.len() {
        return Ok(None);
    }
    let mut by_group: Vec<(&str, Vec<Member>)> = Vec::new();
    for (test, case) in tests.iter().zip(cases) {
        let member = Member::case(&case.name, number(test.attribute("points"))?.unwrap_or(0.0));
        let name = test.attribute("group").unwrap_or("other");
        match by_group.iter_mut().find(|(other, _)| *other == name) {
            Some((_, members)) => members.push(member),
            None => by_group.push((name, vec![member])),
        }
    }
    let mut groups = Vec::new();
    for (name, members) in by_group {
        let mut group = Group::new(name, Combine::Sum, members);
        if let Some(element) = declared.iter().find(|it| it.attribute("name") == Some(name)) {
            match element.attribute("points-policy").unwrap_or("each-test") {
                "each-test" => {}
                "complete-group" => {
                    let points = number(element.attribute("points"))?.unwrap_or(group.most);
                    let cases: Vec<_> = group.cases().into_iter().map(str::to_owned).collect();
                    group = Group::worth(name, points, Combine::Min, &cases);
                }
                other => bail!("the points-policy `{}` is not supported", escape(other)),
            }
            let needs = element.all("dependencies/dependency").into_iter();
            group.needs = needs.filter_map(|it| it.attribute("group")).map(str::to_owned).collect();
        }
        groups.push(group);
    }
    // Polygon may write 0 for every test of a problem without points.
    Ok(Some(Group::sum_of(groups)).filter(|root| root.most > 0.0))
}

/// `tests/%02d` with a test's number.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let fill = || {
        let (before, rest) = pattern.split_once('%').filter(|_| pattern.len() < 100)?;
        let (width, after) = rest.split_once('d')?;
        let width: u8 =
            if width.is_empty() { 0 } else { width.parse().ok().filter(|w| *w < 20)? };
        Some(format!("{before}{number:0width$}{after}", width = usize::from(width)))
    };
    fill().with_context(|| format!("`{}` is not a pattern such as tests/%02d", escape(pattern)))
}

fn number(text: Option<&str>) -> Result<Option<f64>> {
    let parse = |text: &str| {
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.with_context(|| format!("`{}` is not a number", escape(text)))
    };
    text.map(parse).transpose()
}

/// Whom a pattern such as `cpp.*` means: one of our languages, all (`Some(None)`), or none.
fn languages_of_type(pattern: &str) -> Option<Option<&'static Language>> {
    match pattern.trim().split(['.', '*']).next()?.trim_end_matches(char::is_numeric) {
        "" => Some(None),
        name => Language::named(name).map(Some),
    }
}
