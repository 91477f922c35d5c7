//! Moving through the text. After every step the cursor stands on a token, never on white space.

use nom::Parser as _;

use super::{Few, Parser, tokens};
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::formats::reading::{MAX_NESTING, too_deep};
use crate::ir::Text;

impl<'s> Parser<'s> {
    #[inline]
    pub(super) fn position(&self) -> Position {
        self.end - self.rest.len()
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// Tells a mapped file how far the reading has come.
    #[inline]
    pub(super) fn visit(&self) {
        self.source.text().visit(self.position());
    }

    /// Moves to `position`, and on past white space and comments.
    pub(super) fn seek(&mut self, position: Position) {
        self.rest = &self.source.text()[position..self.end];
        self.advance(0);
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, count: usize) {
        self.rest = &self.rest[count..];
        self.token_end = self.position();
        if let [b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        if matches!(self.rest, [b'\t'..=b' ' | b'/', ..]) {
            self.skip_blanks();
        }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = match self.rest {
                [b' ' | b'\t' | b'\r' | b'\n', rest @ ..] => rest,
                [b'/', b'/', rest @ ..] => {
                    &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..]
                }
                _ => return,
            };
        }
    }

    /// The text from `start` to the end of the last token.
    pub(super) fn text_since(&self, start: Position) -> &'s [u8] {
        &self.source.text()[start..self.token_end]
    }

    // Inlined, so that comparing with a literal is one instruction rather than a call.
    #[inline(always)]
    pub(super) fn eat(&mut self, punctuation: &str) -> bool {
        let is_next = self.rest.starts_with(punctuation.as_bytes());
        if is_next {
            self.advance(punctuation.len());
        }
        is_next
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_one_of(&[punctuation])) }
    }

    #[inline]
    pub(super) fn peek_word(&self) -> &'s [u8] {
        tokens::identifier(self.rest).map_or(&[], |(_, word)| word)
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.rest.starts_with(word.as_bytes())
            && self.peek_word().len() == word.len()
            && self.eat(word)
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_one_of(&[word])) }
    }

    /// Takes the token that `parser` describes. `what` names it if it is not there.
    #[inline(always)]
    pub(super) fn token<T>(
        &mut self,
        what: &str,
        mut parser: impl nom::Parser<&'s [u8], Output = T, Error = nom::error::Error<&'s [u8]>>,
    ) -> Result<T> {
        match parser.parse(self.rest) {
            Ok((rest, token)) => {
                self.advance(self.rest.len() - rest.len());
                Ok(token)
            }
            Err(error) => Err(self.bad_token(what, error)),
        }
    }

    #[cold]
    fn bad_token(&self, what: &str, error: nom::Err<nom::error::Error<&[u8]>>) -> Diagnostic {
        let nom::Err::Failure(failure) = error else { return self.expected(what) };
        let message =
            format!("{what} is malformed or not closed: found {}", describe(failure.input));
        Diagnostic::new(self.end - failure.input.len(), message)
    }

    pub(super) fn string(&mut self) -> Result<Text> {
        self.token("a string", tokens::string).map(Text::from)
    }

    /// An identifier or a string.
    pub(super) fn name(&mut self, what: &str) -> Result<Text> {
        if self.peek() == Some(b'"') {
            self.string()
        } else {
            self.token(what, tokens::identifier).map(Text::from)
        }
    }

    pub(super) fn symbol(&mut self) -> Result<Text> {
        if !self.eat("@") {
            return Err(self.expected("a name such as `@main`"));
        }
        self.name("a name after `@`")
    }

    /// One or more items with commas between them.
    #[inline(always)]
    pub(super) fn separated<T, C: Default + Extend<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        loop {
            items.extend([item(self)?]);
            if !self.eat(",") {
                return Ok(items);
            }
        }
    }

    /// Any number of items in the brackets `pair`, such as `"()"`.
    #[inline(always)]
    pub(super) fn list<T, C: Default + Extend<T>>(
        &mut self,
        pair: &str,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let (open, close) = pair.split_at(1);
        self.expect(open)?;
        if self.eat(close) {
            return Ok(C::default());
        }
        let items = self.separated(item)?;
        if self.eat(close) { Ok(items) } else { Err(self.expected_one_of(&[",", close])) }
    }

    /// Like [`Self::separated`], for the hottest paths: moving a small vector just after filling it
    /// stalls the processor.
    #[inline(always)]
    pub(super) fn separated_into<T>(
        &mut self,
        items: &mut Few<T>,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<()> {
        self.separated(|parser| item(parser).map(|item| items.push(item)))
    }

    /// Like [`Self::list`], for the same reason.
    #[inline(always)]
    pub(super) fn list_into<T>(
        &mut self,
        pair: &str,
        items: &mut Few<T>,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<()> {
        self.list(pair, |parser| item(parser).map(|item| items.push(item)))
    }

    /// One item in the brackets `pair`.
    pub(super) fn within<T>(
        &mut self,
        pair: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(&pair[..1])?;
        let item = item(self)?;
        self.expect(&pair[1..]).map(|()| item)
    }

    /// Counts a level of recursion, so that no input can exhaust the stack.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.reach(0, self.position())?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Accounts for something that goes `levels` below the current depth.
    pub(super) fn reach(&mut self, levels: usize, position: Position) -> Result<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.depth + levels > MAX_NESTING {
            return Err(too_deep(position));
        }
        Ok(())
    }

    #[cold]
    fn expected_one_of(&self, tokens: &[&str]) -> Diagnostic {
        self.expected(&format!("`{}`", tokens.join("` or `")))
    }

    /// If the next token is on a later line, the error is at the end of this one, where something is missing.
    #[cold]
    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let gap = &self.source.text()[self.token_end..self.position()];
        let position = if gap.contains(&b'\n') { self.token_end } else { self.position() };
        Diagnostic::new(position, format!("expected {what}, found {}", describe(self.rest)))
    }
}

/// The token that `text` starts with, for a message.
pub(super) fn describe(text: &[u8]) -> String {
    let start = &text[..text.len().min(40)];
    let token = nom::combinator::recognize((
        nom::combinator::opt(nom::character::complete::one_of("%^#!@")),
        tokens::suffix,
    ))
    .parse(start)
    .map(|(_, token)| lossy(token));
    match (token, start.utf8_chunks().next().map(|chunk| chunk.valid().chars().next())) {
        (Ok(token), _) => format!("`{token}`"),
        (_, None) => "the end of the input".into(),
        (_, Some(Some('\n' | '\r'))) => "the end of the line".into(),
        (_, Some(Some(c))) if c.is_ascii_graphic() => format!("`{c}`"),
        (_, Some(Some(c))) => format!("the character U+{:04X}", u32::from(c)),
        (_, Some(None)) => format!("the byte 0x{:02X}, which is not UTF-8 text", start[0]),
    }
}

/// The start of the user's text, for a message.
pub(super) fn lossy(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(120)])
}
