//! Asks Python which imports work only because a package is installed on this computer.

use std::collections::BTreeSet;
use std::process::Command;

use crate::limits::Limits;
use crate::program::Program;

/// Prints the number of each argument that would be loaded from where pip installs packages.
const QUESTION: &str = "import importlib.util, sys
for number, name in enumerate(sys.argv[1:]):
    spec = name not in sys.modules and importlib.util.find_spec(name)
    if spec and '-packages' in str(spec.origin or spec.submodule_search_locations):
        print(number)";

/// Those of `names` that the interpreter of `program` has, but not in its standard library.
pub(in crate::bundle) fn installed<'a>(
    names: &'a BTreeSet<String>,
    program: &Program,
    limits: &Limits,
) -> Vec<&'a String> {
    let Some(script_index) = program.script_index else { return Vec::new() };
    let interpreter = &program.words(limits)[..script_index];
    let mut command = Command::new(&interpreter[0]);
    command.args(&interpreter[1..]).args(["-E", "-c", QUESTION]).args(names);
    // The user's own modules must not hide those that the question imports.
    command.current_dir(program.source.iter().find_map(|it| it.parent()).unwrap_or(".".as_ref()));
    let Ok(output) = command.output() else { return Vec::new() };
    let numbers = String::from_utf8_lossy(&output.stdout);
    numbers.lines().filter_map(|number| names.iter().nth(number.parse().ok()?)).collect()
}
