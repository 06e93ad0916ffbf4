//! `judge bundle` and `judge submit`, run as a user runs them, on projects made for each test.

mod command;
mod mock;
mod project;
mod shapes;
mod submit;
