//! A class's folder, and its results.

use serde_json::Value;

use crate::support::{Folder, Run};

/// Shell scripts stand for students' programs where the language does not matter.
pub const SETUP: &str = "time-limit = 20\n[sh]\nextensions = ['sh']\nrun = 'sh {source}'\n";
pub const RIGHT: &str = "read a b; echo $((a + b))";
/// It passes the cases 1 and 2.
pub const HALF_RIGHT: &str = "read a b; echo $((a * b))";

/// The problem `sum` with four cases, and these files under `source/`.
pub fn class(sources: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[("class/judge.toml", SETUP)]);
    for (number, (first, second)) in (1..).zip([(0, 0), (2, 2), (1, 4), (5, 6)]) {
        folder.write(&format!("class/data/sum/{number}.in"), format!("{first} {second}\n"));
        folder.write(&format!("class/data/sum/{number}.out"), format!("{}\n", first + second));
    }
    for (name, code) in sources {
        folder.write(&format!("class/source/{name}"), code);
    }
    folder
}

pub fn grade(folder: &Folder, flags: &[&str]) -> Run {
    folder.judge(&[&["grade", "class"], flags].concat())
}

pub struct Results(pub Value);

impl Results {
    #[track_caller]
    pub fn of(folder: &Folder, flags: &[&str]) -> Self {
        Self::from(grade(folder, &[flags, &["--format", "json"]].concat()).says(0, &[]))
    }

    #[track_caller]
    pub fn from(run: &Run) -> Self {
        Self(serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}")))
    }

    /// The student's result on the first problem.
    pub fn grade(&self, name: &str) -> &Value {
        let mut students = self.0["students"].as_array().unwrap().iter();
        &students.find(|student| student["name"] == name).unwrap()["problems"][0]
    }

    /// `RANK NAME TOTAL` of each student, joined by commas.
    pub fn ranking(&self) -> String {
        let line = |student: &Value| {
            let name = student["name"].as_str().unwrap();
            format!("{} {name} {}", student["rank"], student["total"].as_f64().unwrap())
        };
        self.0["students"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
    }

    /// Asserts the real score, the one after a repair, and the remarks, joined by `; `.
    #[track_caller]
    pub fn expect(&self, name: &str, score: f64, repaired: Option<f64>, remarks: &str) {
        let grade = self.grade(name);
        let each = grade["remarks"].as_array().unwrap().iter();
        let said: Vec<_> = each.map(|remark| remark["text"].as_str().unwrap()).collect();
        assert_eq!(
            (grade["score"].as_f64().unwrap(), grade["repaired_score"].as_f64(), &*said.join("; ")),
            (score, repaired, remarks),
            "{name}: {grade}"
        );
    }
}
