//! Help for a name that is not known.

/// Jaro-Winkler similarity below which a guess misleads more than it helps.
const MIN_SIMILARITY: f64 = 0.75;

/// A scene may name 100,000 agents; a message lists only the first few.
const MAX_LISTED: usize = 32;

/// Comparing two names takes the product of their lengths, so only so many bytes are compared.
const MAX_COMPARED: usize = 64;

/// The nearest of the `known` names or, if none is near, a list of them.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let start = |name: &str| name[..name.floor_char_boundary(MAX_COMPARED)].to_lowercase();
    let typed = start(typed);
    let nearest = known
        .iter()
        .map(|name| (strsim::jaro_winkler(&typed, &start(name)), name))
        .max_by(|one, other| one.0.total_cmp(&other.0));
    match nearest {
        None => "the scene defines none".into(),
        Some((similarity, name)) if similarity >= MIN_SIMILARITY => {
            format!("did you mean `{name}`?")
        }
        Some(_) => {
            let more = if known.len() > MAX_LISTED { ", ..." } else { "" };
            format!("choose from: {}{more}", known[..known.len().min(MAX_LISTED)].join(", "))
        }
    }
}
