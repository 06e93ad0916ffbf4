//! A set of cases that belong together, such as a subtask or a subfolder.

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    /// Empty for the cases that are in no other group.
    pub(crate) name: String,
    /// The names of its cases. A case may be in several groups.
    pub(crate) cases: Vec<String>,
}
