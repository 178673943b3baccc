//! Keyboard layouts: the Latin letter that shares a key with another alphabet's, and accents that wait for a letter.

use std::collections::HashMap;
use unicode_normalization::char::compose;

/// What is on the keys of A to Z. X11 tells a key's place only if a Latin layout is the first.
const KNOWN: [&str; 2] = ["фисвуапршолдьтщзйкыегмцчня", "αβψδεφγηιξκλμνοπ ρστθωςχυζ"];

pub struct Layout {
    latin: HashMap<char, char>,
    /// As a combining character.
    accent: Option<char>,
}

impl Layout {
    pub fn new() -> Layout {
        let pairs = KNOWN.iter().flat_map(|letters| letters.chars().zip('a'..='z'));
        Layout { latin: pairs.filter(|&(letter, _)| letter != ' ').collect(), accent: None }
    }

    /// Notes that `letter` came from the key in the place of `latin`.
    pub fn learn(&mut self, letter: char, latin: char) {
        if letter.is_alphabetic() && !letter.is_ascii() {
            self.latin.extend(letter.to_lowercase().next().zip(Some(latin)));
        }
    }

    /// In the same case.
    pub fn latin(&self, letter: char) -> char {
        match letter.to_lowercase().next().and_then(|lower| self.latin.get(&lower)) {
            Some(latin) if letter.is_uppercase() => latin.to_ascii_uppercase(),
            latin => *latin.unwrap_or(&letter),
        }
    }

    pub fn hold_accent(&mut self, accent: char) {
        self.accent = Some(accent);
    }

    /// `letter` under the accent that was waiting. Before a space, an accent stands by itself.
    pub fn accented(&mut self, letter: char) -> char {
        const ALONE: [(char, char); 5] =
            [('\u{300}', '`'), ('\u{301}', '\''), ('\u{302}', '^'), ('\u{303}', '~'), ('\u{308}', '"')];
        let alone = |accent| ALONE.iter().find(|pair| letter == ' ' && pair.0 == accent).map(|pair| pair.1);
        self.accent.take().and_then(|accent| alone(accent).or(compose(letter, accent))).unwrap_or(letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_of_any_alphabet_stands_for_the_latin_one_on_its_key() {
        let mut layout = Layout::new();
        layout.learn('ד', 's');
        layout.learn('a', 'q');
        assert_eq!(
            ['ы', 'Й', 'ζ', 'ד', 'a', 'é', ' '].map(|letter| layout.latin(letter)),
            ['s', 'Q', 'z', 's', 'a', 'é', ' ']
        );
    }

    #[test]
    fn an_accent_goes_on_the_next_letter_only() {
        let mut layout = Layout::new();
        let typed = ['e', 'O', ' ', '7'].map(|letter| {
            layout.hold_accent('\u{302}');
            [layout.accented(letter), layout.accented(letter)]
        });
        assert_eq!(String::from_iter(typed.as_flattened()), "êeÔO^ 77");
    }
}
