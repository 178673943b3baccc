//! What keys do to a text that is being typed.

use crate::ui::input::{Input, Key};
use std::ops::Range;
use unicode_normalization::char::compose;

/// Places in the text, in bytes. What lies between the two is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Caret {
    pub at: usize,
    anchor: usize,
}

impl Caret {
    pub fn at_end(text: &str) -> Caret {
        Caret { at: text.len(), anchor: text.len() }
    }

    pub fn over_all(text: &str) -> Caret {
        Caret { at: text.len(), anchor: 0 }
    }

    pub fn over_word(self, text: &str) -> Caret {
        Caret {
            anchor: text[..self.at].trim_end_matches(char::is_alphanumeric).len(),
            at: text.len() - text[self.at..].trim_start_matches(char::is_alphanumeric).len(),
        }
    }

    pub fn selection(self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    pub fn move_to(&mut self, at: usize, selects: bool) {
        *self = Caret { at, anchor: if selects { self.anchor } else { at } };
    }

    /// Says whether `input` was one for a text. The text stays within `longest` letters.
    pub fn edit(&mut self, text: &mut String, longest: usize, input: Input) -> bool {
        let (key, shift) = match input {
            Input::Key { key, shift } => (key, shift),
            Input::Pasted(letter) => (Key::Char(letter), false),
            _ => return false,
        };
        let (selection, (before, after)) = (self.selection(), text.split_at(self.at));
        let back = self.at - before.chars().next_back().map_or(0, char::len_utf8);
        let forth = self.at + after.chars().next().map_or(0, char::len_utf8);
        let is_gap = |letter: char| !letter.is_alphanumeric();
        match key {
            Key::Left if !shift && !selection.is_empty() => self.move_to(selection.start, false),
            Key::Right if !shift && !selection.is_empty() => self.move_to(selection.end, false),
            Key::Left => self.move_to(back, shift),
            Key::Right => self.move_to(forth, shift),
            Key::WordLeft => self.move_to(
                before.trim_end_matches(is_gap).trim_end_matches(char::is_alphanumeric).len(),
                shift,
            ),
            Key::WordRight => {
                let rest = after.trim_start_matches(is_gap).trim_start_matches(char::is_alphanumeric);
                self.move_to(text.len() - rest.len(), shift)
            }
            Key::Home => self.move_to(0, shift),
            Key::End => self.move_to(text.len(), shift),
            Key::Control('a') => *self = Caret::over_all(text),
            Key::Control('u') => self.replace(text, 0..text.len(), None),
            Key::Backspace if selection.is_empty() => self.replace(text, back..self.at, None),
            Key::Delete if selection.is_empty() => self.replace(text, self.at..forth, None),
            Key::Backspace | Key::Delete | Key::Control('x') => self.replace(text, selection, None),
            Key::Char(letter) => {
                // An accent may come after its letter, as in a name that is pasted from a Mac.
                let last = before.chars().next_back().filter(|_| selection.is_empty());
                match last.and_then(|last| compose(last, letter)) {
                    Some(accented) => self.replace(text, back..self.at, Some(accented)),
                    None if selection.is_empty() && text.chars().count() >= longest => {}
                    None => self.replace(text, selection, Some(letter)),
                }
            }
            // With Num Lock on, the digit follows as a letter; it must not move the focus first.
            Key::Keypad(_) | Key::Control('c' | 'v') => {}
            _ => return false,
        }
        true
    }

    fn replace(&mut self, text: &mut String, part: Range<usize>, letter: Option<char>) {
        self.move_to(part.start + letter.map_or(0, char::len_utf8), false);
        text.replace_range(part, &String::from_iter(letter));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text after `keys`, with the selection in brackets. Those in `shifted` are pressed with Shift first.
    fn typed(text: &str, shifted: &[Key], keys: &[Key]) -> String {
        let (mut caret, mut text) = (Caret::at_end(text), text.to_owned());
        let inputs =
            |keys: &[Key], shift| keys.iter().map(|&key| Input::Key { key, shift }).collect::<Vec<_>>();
        for input in [inputs(shifted, true), inputs(keys, false)].concat() {
            assert!(caret.edit(&mut text, 12, input));
        }
        text.insert(caret.selection().end, ']');
        text.insert(caret.selection().start, '[');
        text
    }

    #[test]
    fn the_caret_moves_selects_and_deletes_by_letters_and_words() {
        use Key::*;
        assert_eq!(typed("Ёж 🐺", &[], &[Left, Left, Backspace, Char('ш')]), "Ёш[] 🐺");
        assert_eq!(typed("Bog toad", &[], &[Home, Left, Delete, WordRight, Char('s')]), "ogs[] toad");
        assert_eq!(typed("Bog toad", &[WordLeft, Left], &[]), "Bog[ toad]");
        assert_eq!(typed("Bog toad", &[WordLeft], &[Char('e')]), "Bog e[]");
        assert_eq!(typed("Bog toad", &[WordLeft], &[Left]), "Bog []toad");
        assert_eq!(typed("Bog toad", &[], &[Control('a'), Control('x'), Backspace, Delete]), "[]");
    }

    #[test]
    fn a_full_text_takes_an_accent_or_a_replacement_but_no_more_letters() {
        use Key::*;
        assert_eq!(typed("le grand ete", &[], &[Char('s'), Char('\u{301}')]), "le grand eté[]");
        assert_eq!(typed("le grand ete", &[Left], &[Char('a')]), "le grand eta[]");
    }
}
