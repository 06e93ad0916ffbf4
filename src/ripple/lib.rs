//! Breadth-first search for contests.
