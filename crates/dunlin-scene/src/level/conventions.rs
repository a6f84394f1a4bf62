//! The words by which games mark walls in layers, classes, properties and values.

const WALL_WORDS: &[&str] = &[
    "wall",
    "collision",
    "collider",
    "collide",
    "collidable",
    "solid",
    "obstacle",
    "blocked",
    "blocking",
    "blocker",
    "impassable",
    "unwalkable",
];
/// These undo a wall word, as in `NoCollision` or `wall_shadows`.
const UNDOING_WORDS: &[&str] =
    &["no", "non", "not", "deco", "decor", "decoration", "shadow", "background", "bg"];
const FLOOR_WORDS: &[&str] = &[
    "ladder", "stair", "rope", "floor", "grass", "path", "road", "bridge", "door", "empty", "air",
    "walkable", "spawn", "trigger",
];

/// Whether one of `words` is in `name`, in any case, singular or plural: `isSolid`, `Walls 2`.
fn has_word(name: &str, words: &[&str]) -> bool {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for character in name.chars() {
        if after_lowercase && character.is_uppercase() {
            spaced.push(' ');
        }
        after_lowercase = character.is_lowercase();
        spaced.push(character.to_ascii_lowercase());
    }
    spaced
        .split(|character: char| !character.is_alphabetic())
        .any(|word| words.contains(&word.strip_suffix('s').unwrap_or(word)))
}

pub(super) fn means_wall(name: &str) -> bool {
    has_word(name, WALL_WORDS) && !has_word(name, UNDOING_WORDS)
}

pub(super) fn means_floor(name: &str) -> bool {
    has_word(name, FLOOR_WORDS) && !means_wall(name)
}

/// Names for a message, without repeats, and cut short if there are many.
pub(super) fn listing(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MAX_LISTED: usize = 40;
    let mut listed = Vec::new();
    for name in names {
        let quoted = format!("`{}`", name.as_ref());
        if listed.len() == MAX_LISTED {
            listed.push("...".into());
            break;
        } else if !listed.contains(&quoted) {
            listed.push(quoted);
        }
    }
    if listed.is_empty() { "none".into() } else { listed.join(", ") }
}
