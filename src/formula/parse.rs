//! From a formula's text to its terms, with one method for each strength of binding.

use super::{FormulaError, LONGEST, Operator, Term, Variables};

pub(super) fn parse(text: &str) -> Result<Term, FormulaError> {
    let plain = |letter: char| if letter == '−' { '-' } else { letter.to_ascii_lowercase() };
    let letters: Vec<char> = text.chars().take(LONGEST + 1).map(plain).collect();
    if letters.len() > LONGEST {
        return Err(FormulaError::TooLong);
    }
    let mut parser = Parser { letters, at: 0 };
    let term = parser.bounds()?;
    if parser.peek().is_some() { Err(parser.unexpected("an operator")) } else { Ok(term) }
}

struct Parser {
    letters: Vec<char>,
    at: usize,
}

type Parsed = Result<Term, FormulaError>;

fn pair(operator: Operator, left: Term, right: Term) -> Term {
    Term::Pair(operator, Box::new([left, right]))
}

impl Parser {
    fn peek(&mut self) -> Option<char> {
        while self.letters.get(self.at)?.is_whitespace() {
            self.at += 1;
        }
        Some(self.letters[self.at])
    }

    fn takes(&mut self, word: &str) -> bool {
        let found = self.peek().is_some()
            && self.letters[self.at..].iter().copied().take(word.len()).eq(word.chars());
        self.at += if found { word.len() } else { 0 };
        found
    }

    fn expect(&mut self, sign: &str, wanted: &'static str) -> Result<(), FormulaError> {
        if self.takes(sign) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn unexpected(&mut self, wanted: &'static str) -> FormulaError {
        let found = self.peek().map_or("the end".to_owned(), |letter| format!("{letter:?}"));
        FormulaError::Unexpected { at: self.at + 1, wanted, found }
    }

    /// Operands joined from the left, starting with `left`.
    fn chain(
        &mut self,
        mut left: Term,
        signs: &[(&str, Operator)],
        operand: fn(&mut Parser) -> Parsed,
    ) -> Parsed {
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.takes(sign)) {
            left = pair(operator, left, operand(self)?);
        }
        Ok(left)
    }

    fn bounds(&mut self) -> Parsed {
        let first = self.sum()?;
        self.chain(first, &[("{", Operator::Least), ("}", Operator::Most)], Parser::sum)
    }

    fn sum(&mut self) -> Parsed {
        let first = self.product()?;
        self.chain(first, &[("+", Operator::Plus), ("-", Operator::Minus)], Parser::product)
    }

    fn product(&mut self) -> Parsed {
        let first = self.signed()?;
        self.chain(first, &[("*", Operator::Times), ("/", Operator::Over)], Parser::signed)
    }

    fn signed(&mut self) -> Parsed {
        if self.takes("-") {
            return Ok(match self.signed()? {
                Term::Number(number) => Term::Number(-number),
                term => pair(Operator::Minus, Term::Number(0), term),
            });
        }
        if self.takes("+") { self.signed() } else { self.power() }
    }

    fn power(&mut self) -> Parsed {
        let count = if self.peek() == Some('d') { Term::Number(1) } else { self.atom()? };
        let base = self.chain(count, &[("d", Operator::Dice)], Parser::atom)?;
        Ok(if self.takes("^") { pair(Operator::Power, base, self.signed()?) } else { base })
    }

    fn atom(&mut self) -> Parsed {
        for (name, operator) in [("min", Operator::Least), ("max", Operator::Most)] {
            if self.takes(name) {
                self.expect("(", "'('")?;
                let left = self.bounds()?;
                self.expect(",", "','")?;
                return Ok(pair(operator, left, self.rest_of_bracket()?));
            }
        }
        if self.takes("(") {
            return self.rest_of_bracket();
        }
        let length = 1 + usize::from(self.peek() == Some('t'));
        if let Some(place) = Variables::place(&String::from_iter(self.letters[self.at..].iter().take(length)))
        {
            self.at += length;
            return Ok(Term::Variable(place));
        }
        let digits: String =
            self.letters[self.at..].iter().take_while(|letter| letter.is_ascii_digit()).collect();
        if digits.is_empty() {
            return Err(self.unexpected("a number, a bracket or a variable (L H M V S C Y X I W A U)"));
        }
        self.at += digits.len();
        if matches!(self.letters[self.at..], ['.', '0'..='9', ..]) {
            return Err(FormulaError::Fraction);
        }
        digits.parse().map(Term::Number).map_err(|_| FormulaError::Overflow)
    }

    fn rest_of_bracket(&mut self) -> Parsed {
        let term = self.bounds()?;
        self.expect(")", "')'")?;
        Ok(term)
    }
}
