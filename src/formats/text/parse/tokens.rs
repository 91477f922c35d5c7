//! The lexical grammar, as nom parsers over bytes. None of them skips white space.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, hex_digit1, one_of, u64, usize};
use nom::combinator::{cut, map, map_opt, opt, peek, recognize, value, verify};
use nom::multi::{fold_many0, many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::ir::text::{continues_identifier, starts_identifier};
use crate::ir::{Dim, Signedness};
use crate::tensor::Decimal;

pub type Token<'s, T = &'s [u8]> = IResult<&'s [u8], T>;

#[inline]
pub fn identifier(input: &[u8]) -> Token<'_> {
    verify(take_while1(continues_identifier), |word: &[u8]| starts_identifier(word[0])).parse(input)
}

/// The name after `%`, `^`, `#` or `!`.
#[inline]
pub fn suffix(input: &[u8]) -> Token<'_> {
    take_while1(|c| continues_identifier(c) || c == b'-').parse(input)
}

#[inline(always)]
pub fn prefixed<'s>(
    sigil: char,
) -> impl Parser<&'s [u8], Output = &'s [u8], Error = nom::error::Error<&'s [u8]>> {
    recognize((char(sigil), suffix))
}

#[derive(Clone, Copy)]
pub enum Number<'s> {
    Decimal(&'s [u8]),
    /// The digits after `0x`.
    Hex(&'s [u8]),
    /// Has a `.`, without which `1e3` is no float.
    Float(f64),
}

/// A number without its sign.
#[inline]
pub fn number(input: &[u8]) -> Token<'_, Number<'_>> {
    alt((
        map(float, Number::Float),
        map(preceded(tag("0x"), hex_digit1), Number::Hex),
        map(digit1, Number::Decimal),
    ))
    .parse(input)
}

fn float(input: &[u8]) -> Token<'_, f64> {
    preceded(peek(digit1), signed_float).parse(input)
}

#[inline(always)]
pub fn signed_float(input: &[u8]) -> Token<'_, f64> {
    // Signs are random, so this must not branch on one.
    let is_negative = input.starts_with(b"-");
    let digits = &input[usize::from(is_negative)..];
    let usual = Decimal::read(digits).and_then(|(number, length)| Some((number.to_f64()?, length)));
    match usual.or_else(|| any_float(digits)) {
        Some((size, length)) => {
            Ok((&digits[length..], f64::from_bits(size.to_bits() | u64::from(is_negative) << 63)))
        }
        None => nom::combinator::fail().parse(input),
    }
}

/// A float without its sign, of any number of digits, and its length.
#[inline(never)]
fn any_float(input: &[u8]) -> Option<(f64, usize)> {
    let start: Token<'_, _> = (digit1, char('.')).parse(input);
    start.ok().and_then(|_| fast_float2::parse_partial(input).ok())
}

/// A whole number without a sign, in decimal or in hex.
fn magnitude(input: &[u8]) -> Token<'_, u64> {
    let hex =
        map_opt(hex_digit1, |digits| u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
    if input.starts_with(b"0x") { preceded(tag("0x"), hex).parse(input) } else { u64(input) }
}

pub fn natural(input: &[u8]) -> Token<'_, usize> {
    map_opt(magnitude, |value| i64::try_from(value).ok()?.try_into().ok()).parse(input)
}

/// A number that runs into the letters after it, so that `0x2` is not hex.
fn decimal(input: &[u8]) -> Token<'_, usize> {
    verify(usize, |&value| i64::try_from(value).is_ok()).parse(input)
}

pub fn integer(input: &[u8]) -> Token<'_, i64> {
    let signed = (opt(terminated(one_of("+-"), blanks)), magnitude);
    map_opt(signed, |(sign, value)| match sign {
        Some('-') => 0i64.checked_sub_unsigned(value),
        _ => value.try_into().ok(),
    })
    .parse(input)
}

/// Any white space and comments between the parts of a token.
fn blanks(input: &[u8]) -> Token<'_, usize> {
    let comment = preceded(tag("//"), take_till(|c| matches!(c, b'\n' | b'\r')));
    many0_count(alt((take_while1(|c: u8| c.is_ascii_whitespace()), comment))).parse(input)
}

/// A string, with its escapes resolved. A bad one is a failure at the offending byte.
pub fn string(input: &[u8]) -> Token<'_, Vec<u8>> {
    enum Part<'s> {
        Plain(&'s [u8]),
        Byte(u8),
    }
    let hex_pair = take_while_m_n(2, 2, |c: u8| c.is_ascii_hexdigit());
    let escape = alt((
        map_opt(hex_pair, |pair| const_hex::decode_to_array(pair).ok().map(|[byte]| byte)),
        value(b'\n', char('n')),
        value(b'\t', char('t')),
        map(one_of("\"\\"), |c| c as u8),
    ));
    let part = alt((
        map(take_till1(|c| matches!(c, b'"' | b'\\' | b'\n')), Part::Plain),
        map(preceded(char('\\'), cut(escape)), Part::Byte),
    ));
    let contents = fold_many0(part, Vec::new, |mut text, part| {
        match part {
            Part::Plain(plain) => text.extend_from_slice(plain),
            Part::Byte(byte) => text.push(byte),
        }
        text
    });
    delimited(char('"'), contents, cut(char('"'))).parse(input)
}

/// A string that seldom has escapes, and so need not be copied.
pub fn quoted_name(input: &[u8]) -> Token<'_, Cow<'_, [u8]>> {
    let plain = delimited(char('"'), take_till1(|c| matches!(c, b'"' | b'\\' | b'\n')), char('"'));
    alt((
        map(plain, Cow::Borrowed),
        map(verify(string, |name: &[u8]| !name.is_empty()), Cow::Owned),
    ))
    .parse(input)
}

/// `i32`, `si8`, `ui16`: the sign, and its width, which may be any.
pub fn integer_type(input: &[u8]) -> Token<'_, (Signedness, usize)> {
    let sign = alt((
        value(Signedness::Signless, tag("i")),
        value(Signedness::Signed, tag("si")),
        value(Signedness::Unsigned, tag("ui")),
    ));
    (sign, decimal).parse(input)
}

/// The sizes before an element type, as in `2x?x[4]x`, each with whether it is scalable.
/// `None` stands for `*x`.
pub fn dimensions(input: &[u8]) -> Token<'_, Option<Vec<(Dim, bool)>>> {
    let times = || (blanks, char('x'), blanks);
    let size = alt((
        map(decimal, |size| (Some(size), false)),
        value((None, false), char('?')),
        map(delimited((char('['), blanks), decimal, (blanks, char(']'))), |size| {
            (Some(size), true)
        }),
    ));
    alt((value(None, (char('*'), times())), map(many0(terminated(size, times())), Some)))
        .parse(input)
}

/// `<…>` with all brackets in it balanced, as other dialects' types and attributes have.
pub fn balanced(input: &[u8]) -> Token<'_> {
    let (mut rest, _) = char('<').parse(input)?;
    let mut closers = vec![b'>'];
    while let Some(&closer) = closers.last() {
        let step = match rest {
            [b'"', ..] => rest.len() - string(rest)?.0.len(),
            [b'-', b'>', ..] => 2,
            [open @ (b'<' | b'(' | b'[' | b'{'), ..] => {
                closers.push(match open {
                    b'<' => b'>',
                    b'(' => b')',
                    b'[' => b']',
                    _ => b'}',
                });
                1
            }
            [b'>' | b')' | b']' | b'}', ..] | [] => {
                // The place to look is where the brackets open, which may be many lines up.
                let at_start = |error: nom::error::Error<_>| nom::error::Error { input, ..error };
                cut(char(closer.into())).parse(rest).map_err(|error| error.map(at_start))?;
                closers.pop();
                1
            }
            _ => 1,
        };
        rest = &rest[step..];
    }
    Ok((rest, &input[..input.len() - rest.len()]))
}
