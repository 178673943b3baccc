//! Output in which text from a file cannot steer the terminal.

use std::io::{self, Write};

/// Writes each control code as `\u001b` and the like, which in a JSON string still means the same.
pub struct Escaping<W>(pub W);

/// Whether `code` starts an escape sequence, moves the cursor or turns the text after it round.
fn steers(code: char) -> bool {
    (code.is_control() && code != '\n') || matches!(code, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<W: Write> Write for Escaping<W> {
    /// `bytes` must be whole letters, as they are from `write!`.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in String::from_utf8_lossy(bytes).split_inclusive(steers) {
            match part.char_indices().next_back().filter(|&(_, last)| steers(last)) {
                Some((end, code)) => write!(self.0, "{}\\u{:04x}", &part[..end], u32::from(code))?,
                None => self.0.write_all(part.as_bytes())?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
