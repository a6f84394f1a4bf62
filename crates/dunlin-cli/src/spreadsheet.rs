//! Which text a spreadsheet takes for something else when it opens a CSV file.

/// These begin a formula or an error value, also in their East Asian forms. A spreadsheet may
/// swallow a leading apostrophe.
const SIGNS: [char; 10] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '#', '\''];

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The letters in `1e5`, `2024-01-02T10:00Z` and `5 pm`.
const AFTER_DIGITS: [&str; 7] = ["e", "t", "z", "a", "p", "am", "pm"];

/// Whether it would become a formula, a truth value, a number, a date or a time.
pub fn would_convert(text: &str) -> bool {
    let text = text.trim();
    text.starts_with(SIGNS) || is_one_of(text, &["true", "false"]) || is_number_or_date(text)
}

fn is_number_or_date(text: &str) -> bool {
    let begins_with_letter = text.starts_with(char::is_alphabetic);
    let mut words =
        text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    text.contains(char::is_numeric)
        && words.all(|word| is_month(word) || !begins_with_letter && is_one_of(word, &AFTER_DIGITS))
}

/// In full or cut short, as in `SEPT2`.
fn is_month(word: &str) -> bool {
    let mut starts = MONTHS.iter().filter_map(|month| month.get(..word.len()));
    word.len() >= 3 && starts.any(|start| start.eq_ignore_ascii_case(word))
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}
