//! Mistakes found in a file, in words that say where and what to do.

use super::spelling::keyword;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Empty when the JSON did not come from a file.
    pub file: String,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    pub message: String,
}

pub const NOT_JSON: &str = "not valid JSON";

impl Problem {
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Problem {
        Problem { file: file.to_string(), position: None, message: message.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.position {
            _ if self.file.is_empty() => write!(f, "{}", self.message),
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// Everything that is wrong, so that it can be mended in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Finding the nearest name is slow among thousands, so readers stop looking at this many.
    const MOST: usize = 500;

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= Problems::MOST
    }

    /// A mistake in a creature is met again in each one that extends it, and counts once.
    pub fn push(&mut self, problem: Problem) {
        if self.0.last() != Some(&problem) {
            self.0.push(problem);
        }
    }

    /// Keeps the problems of `result`, and hands on its value if it has one.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|problems| problems.into().0.into_iter().for_each(|problem| self.push(problem))).ok()
    }

    /// Fails with the problems in reading order, if there are any. A file that cannot be read comes first, since what is
    /// missing with it may be the cause of the rest.
    pub fn into_result(mut self) -> Result<(), Problems> {
        if self.is_full() {
            self.push(Problem::in_file(
                "",
                "there may be more mistakes than these; mend them, and try again",
            ));
        }
        self.0.sort();
        self.0.dedup();
        self.0.sort_by_cached_key(|problem| !problem.message.starts_with(NOT_JSON));
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// The choice that `word` was most likely meant to be.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let letters = word.chars().count();
    let allowed = (letters / 3).clamp(1, 3);
    choices
        .into_iter()
        .filter(|choice| choice.chars().count().abs_diff(letters) <= allowed)
        .map(|choice| (strsim::osa_distance(word, choice), choice))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, choice)| choice)
}

/// Says that `written` is not a known `what`, with the nearest choice, or a list if they are few.
pub fn unknown(what: &str, written: &str, choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    let advice = match nearest(&keyword(written), choices.iter().copied()) {
        Some(choice) => format!("; did you mean \"{choice}\"?"),
        None if (1..=32).contains(&choices.len()) => format!("; expected one of: {}", choices.join(", ")),
        None if (33..=60).contains(&choices.len()) => {
            format!("; expected one of: {}, …", choices[..20].join(", "))
        }
        None => String::new(),
    };
    format!("unknown {what} \"{}\"{advice}", shortened(written))
}

/// Says that the `what` called `written` has gone, and that `file` took it.
pub fn still_used(what: &str, written: &str, file: &str) -> String {
    format!("the {what} \"{written}\" is still used here, but {file} removes it; patch or remove this too")
}

/// The start of `text`, so that a huge value does not flood a message.
pub fn shortened(text: &str) -> String {
    cut_to(41, text)
}

/// At most `letters` of `text`, the last of them an ellipsis if it is cut.
pub fn cut_to(letters: usize, text: &str) -> String {
    let mut starts = text.char_indices().skip(letters.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some((end, _)), Some(_)) => format!("{}…", text[..end].trim_end()),
        _ => text.to_owned(),
    }
}
