//! The syntax of SGF: trees, properties and values.

use std::borrow::Cow;

use super::actions::SgfSeat;
use crate::record::lexer::signature::opens_sgf;
use crate::text::find_near;

/// Whether a line holds a fragment of a log.
pub(in crate::record) fn is_fragment(line: &str) -> bool {
    let start = line.trim_start_matches([';', '(', ' ']);
    ["P0[", "P1[", "GM[27]"].iter().any(|property| start.starts_with(property))
}

/// The start of a tree, where its header stands.
pub(super) fn root(tree: &str) -> &str {
    &tree[..tree.floor_char_boundary(512)]
}

pub(super) struct SgfTree {
    pub length: usize,
    pub is_closed: bool,
    pub depth: usize,
}

impl SgfTree {
    /// Finds the end of the tree that the text starts with. One that was cut off ends where the
    /// next begins.
    pub fn measure(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut depth = 0_usize;
        let mut deepest = 0;
        let mut in_value = false;
        let mut scanned = 0;
        for at in memchr::memchr2_iter(b'(', b')', bytes) {
            // Only the nearest bracket tells whether a parenthesis is plain text.
            let mut brackets = memchr::memrchr2_iter(b'[', b']', &bytes[scanned..at]);
            if let Some(bracket) = brackets.find(|&found| !is_escaped(bytes, scanned + found)) {
                in_value = bytes[scanned + bracket] == b'[';
            }
            scanned = at;
            if at > 0 && starts_game(&text[at..]) {
                return Self { length: at, is_closed: false, depth: deepest };
            } else if !in_value {
                depth = if bytes[at] == b'(' { depth + 1 } else { depth.saturating_sub(1) };
                deepest = deepest.max(depth);
                if depth == 0 {
                    return Self { length: at + 1, is_closed: true, depth: deepest };
                }
            }
        }
        Self { length: text.len(), is_closed: false, depth: deepest }
    }
}

fn starts_game(text: &str) -> bool {
    let head = root(text);
    opens_sgf(head) && head.split(';').nth(1).is_some_and(|node| node.contains("GM[27]"))
}

fn is_escaped(bytes: &[u8], at: usize) -> bool {
    bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// The names and raw values along the main line of a tree.
pub(super) struct Properties<'a> {
    text: &'a str,
    at: usize,
    /// A value without a name belongs to the property before it.
    name: &'a str,
}

impl<'a> Properties<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, name: "" }
    }

    /// The fast path: takes a line like `; P0[12 Done ]TM[9278]`, and gives its action.
    #[inline(always)]
    pub fn usual_action(&mut self) -> Option<(SgfSeat, &'a str)> {
        let rest = self.text.get(self.at..)?;
        let rest = rest.strip_prefix("\n; P").or_else(|| rest.strip_prefix("\r\n; P"))?;
        let [seat @ (b'0' | b'1'), b'[', b'0'..=b'9', ..] = *rest.as_bytes() else { return None };
        let (action, rest) =
            rest.split_at_checked(2 + find_near(&rest.as_bytes()[2..], *b"[]")?)?;
        let rest = rest.strip_prefix(']')?;
        let after_time = rest
            .strip_prefix("TM[")
            .and_then(|time| time.get(find_near(time.as_bytes(), *b"[]\\")?..)?.strip_prefix(']'));
        let seat = SgfSeat::from(seat == b'1');
        self.name = if after_time.is_some() { "TM" } else { ["P0", "P1"][seat] };
        self.at = self.text.len() - after_time.unwrap_or(rest).len();
        Some((seat, action.get(2..)?))
    }
}

impl<'a> Iterator for Properties<'a> {
    type Item = (&'a str, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text.get(self.at..)?;
        let bytes = rest.as_bytes();
        let open = bytes.iter().position(|&byte| byte == b'[' || byte == b')')?;
        if bytes[open] == b')' {
            return None;
        }
        let before = rest[..open].trim_ascii_end();
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
        let name_length = before.bytes().rev().take_while(is_in_name).count();
        if name_length > 0 {
            self.name = &before[before.len() - name_length..];
        }
        // An action holds no bracket, but may end in a backslash that someone forgot to double.
        let is_action = matches!(self.name, "P0" | "P1") && bytes.get(open + 1)?.is_ascii_digit();
        let mut ends = bytes.iter().enumerate().skip(open);
        let (close, _) =
            ends.find(|&(at, &byte)| byte == b']' && (is_action || !is_escaped(bytes, at)))?;
        self.at += close + 1;
        Some((self.name, &rest[open + 1..close]))
    }
}

/// Whether a value has lost its `]`, and so holds the start of the next property.
#[inline]
pub(super) fn is_unclosed(name: &str, value: &str) -> bool {
    // Most values are times and confirmations, too short to hold another action.
    if value.len() <= 10 {
        return false;
    }
    let Some(open) = memchr::memrchr(b'[', value.as_bytes()) else { return false };
    let is_free_text = matches!(name, "C" | "GC") || name.contains('-');
    let is_action =
        matches!(name, "P0" | "P1") && value.starts_with(|first: char| first.is_ascii_digit());
    let follows_name =
        value[..open].ends_with(|last: char| last.is_ascii_uppercase() || last.is_ascii_digit());
    follows_name && !is_free_text && (is_action || value[..open].contains('\n'))
}

pub(super) fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return Cow::Borrowed(value);
    }
    let mut characters = value.chars();
    let next =
        || characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) });
    Cow::Owned(std::iter::from_fn(next).collect())
}
