//! Asks Python which imports of a bundle may work only on this computer.

use std::collections::BTreeSet;
use std::process::Command;

use crate::limits::Limits;
use crate::program::Program;

/// Prints one line for each argument, which says where it would be loaded from.
const QUESTION: &str = "import importlib.util, sys
for name in sys.argv[1:]:
    spec = name in sys.modules or importlib.util.find_spec(name)
    place = spec and spec is not True and (spec.origin or spec.submodule_search_locations)
    print('nowhere' if not spec else 'pip' if '-packages' in str(place) else 'python')";

/// What a solution imports that is not in its bundle.
pub(in crate::bundle) struct Outside {
    pub(super) names: BTreeSet<String>,
    /// Whether the solution may reach the user's folders in a way that the bundler cannot follow.
    pub(super) may_be_the_users: bool,
}

#[derive(Default)]
pub(in crate::bundle) struct Doubtful<'a> {
    /// The interpreter has them, but not in its standard library.
    pub(in crate::bundle) installed: Vec<&'a str>,
    /// The interpreter lacks them, so they can only come from the user's own folders.
    pub(in crate::bundle) left_behind: Vec<&'a str>,
}

impl Outside {
    /// Those of the names that the online judge may lack. `program` is the bundle.
    pub(in crate::bundle) fn doubtful(&self, program: &Program, limits: &Limits) -> Doubtful<'_> {
        let mut doubtful = Doubtful::default();
        let Some(script_index) = program.script_index else { return doubtful };
        let interpreter = &program.words(limits)[..script_index];
        let mut command = Command::new(&interpreter[0]);
        command.args(&interpreter[1..]).args(["-E", "-c", QUESTION]).args(&self.names);
        // The user's own modules must not hide those that the question imports.
        let folder = program.source.iter().find_map(|it| it.parent()).unwrap_or(".".as_ref());
        let Ok(output) = command.current_dir(folder).output() else { return doubtful };
        for (name, place) in self.names.iter().zip(String::from_utf8_lossy(&output.stdout).lines())
        {
            match place {
                "pip" => doubtful.installed.push(name),
                "nowhere" if self.may_be_the_users => doubtful.left_behind.push(name),
                _ => {}
            }
        }
        doubtful
    }
}
