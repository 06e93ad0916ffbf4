//! Python and Java, which are handed over as they are.

use crate::command::fails;
use crate::project::Project;

fn with_modules() -> Project {
    Project::new(
        "//- judge.toml\npython.include = ['far']\n//- far/flow.py\n//- dsu.py\n\
         //- lib/graph.py\n//- package/__init__.py\n//- math/a.py\n//- util/Dsu.java\n",
    )
}

#[test]
fn an_import_of_ones_own_module_is_refused_by_name() {
    let project = with_modules();
    for (file, source, module) in [
        ("a.py", "import sys, dsu as d", "dsu"),
        ("a.py", "x = '#'; from dsu import *\r\n", "dsu"),
        ("a.py", "if True: import \\\n  flow", "flow"),
        ("a.py", "def f():\n\tfrom lib import (  # mine\n  other,\n  graph)", "lib.graph"),
        ("a.py", "sys.path.insert(0, join(dirname(__file__), 'lib'))\nimport graph", "graph"),
        ("a.py", "import package.missing", "package"),
    ] {
        project.write(file, source);
        fails(&project, &format!("bundle {file} --no-verify"), 2, &format!("imports `{module}`"));
    }
}

#[test]
fn what_only_looks_like_such_an_import_passes_unchanged() {
    let project = with_modules();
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
fn python_is_verified_away_from_its_modules() {
    let project = with_modules();
    project.write("tests/1.in", "21\n");
    project.write("tests/1.out", "42\n");
    project.write("a.py", "print(2 * int(input()))\n");
    project.judge("bundle a.py").assert().success().stdout(project.bundle("a.py"));
    for hidden in ["dsu", "flow"] {
        project.write("a.py", format!("__import__('{hidden}')\nprint(42)\n"));
        fails(&project, "bundle a.py", 1, "ModuleNotFoundError");
    }
    project.write("a.py", "print(open('tests/1.out').read())\n");
    fails(&project, "bundle a.py", 1, "FileNotFoundError");
}

#[test]
#[ignore = "needs Java"]
fn a_class_beside_the_source_is_refused_by_name() {
    let project = Project::new("//- Helper.java\nclass Helper { static int n; }\n");
    project
        .write("Main.java", "class Main { public static void main(String[] a) { Helper.n++; } }");
    fails(&project, "bundle Main.java", 2, "imports `Helper`");
}
