//! Python, whose modules are bundled, and Java, which is handed over as it is.

use predicates::prelude::*;
use predicates::str::contains;

use crate::command::fails;
use crate::project::{Project, stdout};

const MODULES: &str = r#"//- judge.toml
python.include = ['far']
//- far/flow.py
print("flow")
//- dsu.py
# A remark.
def find():
    """Only a docstring."""

print('dsu', __name__, '''a\n\'''' + "'''", len("迷宫"))
//- lib/graph.py
print("graph")
//- lib/heapq.py
print("not the standard one")
//- math/a.py
//- collections/deque.py
//- package/__init__.py
import os
__all__ = ["first"]
for name in ("trees",):
    __path__.append(os.path.join(os.path.dirname(__file__), name))
//- package/first.py
from . import second
print("first")
//- package/second.py
from package import first
print("second")
//- package/trees/avl.py
from .second import first
print(__name__)
//- deep/er/lazy.py
print("lazy")
//- util/Dsu.java
"#;

#[test]
#[ignore = "needs Python"]
fn a_bundle_prints_alone_what_the_source_prints_beside_its_modules() {
    let project = Project::new(MODULES);
    project.write("latin.py", b"# coding: latin-1\r\nprint(ord('\xe9'), '''a\r\nb''')");
    project.write("marked.py", "\u{feff}print('marked')\n");
    let path = "import sys, os\nhere = os.path.dirname(__file__)\n";
    for source in [
        b"import sys, dsu as d\nprint(d.find())".to_vec(),
        b"x = '#'; from dsu import *\r\n".into(),
        b"if True: import \\\n  flow, latin, marked".into(),
        b"def f():\n\tfrom lib import (  # mine\n  graph)\nprint(1)\nf()".into(),
        b"from package import *".into(),
        b"import package.avl\nimport deep.er.lazy".into(),
        b"from collections import deque\nfrom math import gcd\nprint(deque([gcd(4, 6)]))".into(),
        b"'''Doc.'''\nfrom __future__ import annotations\nimport dsu\nprint(__doc__)".into(),
        b"#!/bin/python3\n# coding: gbk\nimport dsu\nprint(ord('\xc3\xd4'))".into(),
        format!("{path}sys.path.insert(0, os.path.join(here, 'lib'))\nimport heapq").into(),
        format!("{path}own = os.path.join(here, 'lib')\nsys.path.append(own)\nimport graph").into(),
        format!("{path}sys.path.append(here + '/lib')\nimport heapq, graph, lib.graph").into(),
    ] {
        project.write("a.py", &source);
        let mut python = project.command("python3", "-B a.py");
        python.env("PYTHONPATH", "far");
        let expected = stdout(python);
        for flags in ["", "--minify"] {
            let mut bundle = project.judge(&format!("bundle a.py --no-verify {flags}"));
            let alone = Project::new("");
            alone.write("b.py", &bundle.assert().success().get_output().stdout);
            let printed = stdout(alone.command("python3", "b.py"));
            assert_eq!(printed, expected, "{flags} {}", source.escape_ascii());
        }
    }
}

#[test]
fn only_the_modules_that_are_imported_go_in() {
    let project = Project::new(MODULES);
    project.write("a.py", "import dsu, package.avl");
    let bundle = project.bundle("a.py");
    assert!(bundle.contains("# A remark.") && !bundle.contains("flow"), "{bundle}");
    let small = project.bundle("a.py --minify --keep package");
    assert!(small.contains("def find") && !small.contains("second"), "{small}");
    assert!(!small.contains("remark") && !small.contains("docstring"), "{small}");
}

#[test]
fn what_only_looks_like_such_an_import_passes_unchanged() {
    let project = Project::new(MODULES);
    for (file, source) in [
        ("a.py", "# import dsu\r\nimport math\r\nfrom math import gcd"),
        ("a.py", "\"\"\"\nimport dsu\n\"\"\"\nprint('\\'; import dsu')\n"),
        ("heapq.py", "import heapq\n"),
        ("A.java", "// import util.Dsu;\nimport java.util.*;\n"),
    ] {
        project.write(file, source);
        assert_eq!(project.code(file).trim_end(), source.trim_end());
    }
}

#[test]
#[ignore = "needs Python"]
fn python_is_verified_with_only_the_modules_that_the_judge_has() {
    let project = Project::new(MODULES);
    project.write("tests/1.in", "");
    project.write("tests/1.out", "flow\n");
    project.write("a.py", "import flow\n");
    project.judge("bundle a.py").assert().success().stdout(contains("print(\"flow\")"));
    project.judge("bundle a.py --keep flow").assert().success().stdout(contains("print").not());
    project.write("a.py", "__import__('flow')\n");
    fails(&project, "bundle a.py --force", 1, "behave differently on case 1");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_package_that_is_only_installed_here_is_named() {
    let project = Project::new("//- a.py\nimport heapq, rare\n");
    project.command("python3", "-m venv --without-pip env").assert().success();
    let python = project.path("env/bin/python");
    let mut ask = project.command(&python, "-c");
    ask.arg("import site; print(site.getsitepackages()[0])");
    project.write(&format!("{}/rare.py", stdout(ask).trim()), "");
    let said = contains("`rare` is installed on this computer").and(contains("heapq").not());
    project.judge("bundle a.py").env("PYTHON", python).assert().success().stderr(said);
}

#[test]
#[ignore = "needs Java"]
fn a_class_beside_the_source_is_refused_by_name() {
    let project = Project::new("//- Helper.java\nclass Helper { static int n; }\n");
    project
        .write("Main.java", "class Main { public static void main(String[] a) { Helper.n++; } }");
    fails(&project, "bundle Main.java", 2, "uses your class `Helper`");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn a_folder_that_the_source_adds_to_the_path_is_bundled_or_asked_about() {
    let project = Project::new("//- tests/1.in\n//- tests/1.out\n7\n//- lib/own.py\nseven = 7\n");
    // Python's own module must win over this one.
    project.write("lib/heapq.py", "");
    let run = |arguments: &str, folder: &str| {
        let code = format!(
            "import os, sys\nsys.path.append({folder})\nimport own, heapq\n\
            try: import optional\nexcept ImportError: print(*heapq.nlargest(1, [own.seven]))"
        );
        project.write("a.py", code);
        project.judge(arguments).env("HOME", project.path("")).assert()
    };
    for folder in ["'lib'", "os.path.expanduser('~/lib')"] {
        run("test a.py", folder).success();
        run("bundle a.py", folder).success().stdout(contains("seven = 7"));
    }
    let unreadable = "os.environ['HOME'] + '/bil/'[::-1]";
    run("bundle a.py", unreadable).code(1).stderr(contains("`own` is not in the bundle"));
    run("bundle a.py --force", unreadable).success();
}
