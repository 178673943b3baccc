//! A line of the log, with the names in it marked by side.

use crate::rules::SideId;
use std::fmt;

/// A run of words, in a side's colour if it names one of its pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub side: Option<SideId>,
}

impl From<&str> for Span {
    fn from(text: &str) -> Span {
        Span { text: text.to_owned(), side: None }
    }
}

impl From<String> for Span {
    fn from(text: String) -> Span {
        Span { text, side: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line(pub Vec<Span>);

impl Line {
    /// The first side that it names.
    pub fn side(&self) -> Option<SideId> {
        self.0.iter().find_map(|span| span.side)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// A line of these parts, each of them words or a [`Span`].
macro_rules! line {
    ($($part:expr),+) => { $crate::text::Line(vec![$($crate::text::Span::from($part)),+]) };
}

pub(super) use line;
