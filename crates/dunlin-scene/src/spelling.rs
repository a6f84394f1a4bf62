//! Compares names as people see them. An accented letter is one character on most systems, and a
//! letter and a mark in what macOS calls a file.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The text with its accents in one form, NFC.
pub(crate) fn composed<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// Whether two names differ only in letter case and in the form of their accents.
pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.nfd().flat_map(char::to_uppercase).eq(other.nfd().flat_map(char::to_uppercase))
}
