//! The puzzles' screens: the list, and a puzzle being tried.

mod list;
mod trial;

pub use list::PuzzleList;

use crate::content::{Content, file_id};

const GRADES: [&str; 3] = ["Easy", "Tricky", "Fiendish"];

fn id(content: &Content, index: usize) -> String {
    file_id(content.puzzles[index].0.as_ref())
}

fn name(content: &Content, index: usize) -> String {
    let (file, puzzle) = &content.puzzles[index];
    puzzle.title(file)
}
