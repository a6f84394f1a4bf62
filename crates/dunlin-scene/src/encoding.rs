//! Turns a file's bytes into text, however the editor saved them.

use std::borrow::Cow;

use crate::error::{Mistake, SceneError};
use crate::spelling;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// How much of a file is looked at to tell its encoding, in bytes.
const SAMPLE_LENGTH: usize = 1024;

pub(crate) fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, SceneError> {
    let text = match utf16_byte_order(bytes) {
        Some(unit) => Cow::Owned(decode_utf16(bytes, unit).ok_or_else(|| {
            SceneError::of_file(file, "the file is not text in UTF-8 or UTF-16; save it as UTF-8")
        })?),
        None => Cow::Borrowed(decode_utf8(file, bytes)?),
    };
    Ok(tidy(text))
}

/// As [`decode`], for a format whose words are ASCII: letters of other code pages become marks.
pub(crate) fn decode_any_code_page<'a>(
    file: &str,
    bytes: &'a [u8],
) -> Result<Cow<'a, str>, SceneError> {
    if utf16_byte_order(bytes).is_some() {
        return decode(file, bytes);
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    Ok(tidy(String::from_utf8_lossy(bytes)))
}

/// Gives line endings and accents the form that the readers know.
fn tidy(mut text: Cow<'_, str>) -> Cow<'_, str> {
    // A lone CR is from a classic Mac editor, and CR CR LF from converting a file twice.
    if text.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    spelling::composed(text)
}

/// How two bytes make a code unit, if the file is UTF-16.
fn utf16_byte_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    // TOML is mostly ASCII and never holds a NUL, so zeros are the high bytes of UTF-16.
    let zeros = |parity: usize| {
        bytes.iter().take(SAMPLE_LENGTH).skip(parity).step_by(2).filter(|&&byte| byte == 0).count()
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ if zeros(1) > zeros(0) => Some(u16::from_le_bytes),
        _ if zeros(0) > 0 => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .skip_while(|decoded| *decoded == Ok(BYTE_ORDER_MARK))
        // NULs that remain mean UTF-32 or a binary file.
        .map(|decoded| decoded.ok().filter(|&character| character != '\0'))
        .collect()
}

fn decode_utf8<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, SceneError> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches(BYTE_ORDER_MARK)),
        Err(error) => {
            let start = error.valid_up_to();
            let span = start..start + char::REPLACEMENT_CHARACTER.len_utf8();
            Err(Mistake::new(span, "this character is not in UTF-8 or UTF-16")
                .with_help("save the file as UTF-8")
                .locate(file, &String::from_utf8_lossy(bytes)))
        }
    }
}
