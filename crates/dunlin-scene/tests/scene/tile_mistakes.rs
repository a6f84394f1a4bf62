//! Mistakes in tile scenes, and keys that belong to the other sort of world.

use crate::refused_at;

const GOOD: &str = "duration = 5
[world]
space = 'tiles'
size = [9, 6]
[[terrain]]
min = [4, 0]
max = [4, 3]
wall = true
[kinds.wolf]
max_speed = 2
behaviors = [
  { type = 'chase', style = 'line', target = [8, 5] },
  { type = 'follow_path', points = [[0, 5], [7, 5]] },
]
[[agents]]
kind = 'wolf'
position = [1, 1]
heading = [0, 1]
[[agents]]
kind = 'wolf'
count = 4
area = { min = [6, 0], max = [7, 1] }
";

/// Replaces `old` with `new`. The error must point at the text `at` and say `words`.
#[track_caller]
fn refused(old: &str, new: &str, at: &str, words: &str) {
    assert!(GOOD.contains(old));
    refused_at(&GOOD.replacen(old, new, 1), at, words);
}

#[test]
fn continuous_keys_have_no_meaning_on_tiles() {
    refused("max_speed = 2", "mass = 2", "mass", "`mass` has no meaning on tiles");
    refused("size =", "tile_size = 2\nsize =", "tile_size", "no meaning on tiles");
    refused("count = 4", "speed = 1", "speed", "`max_speed` of a kind");
    refused("style = 'line'", "speed = 1", "speed", "no meaning on tiles");
    refused("[7, 5]]", "[7, 5]], width = 1", "width", "no meaning on tiles");
    refused("[[terrain]]", "[[obstacles]]", "obstacles", "`[[terrain]]`");
    refused("'chase'", "'Seek'", "'Seek'", "use `chase`");
    refused("size =", "edges = 'wrap'\nsize =", "'wrap'", "\"walls\" on tiles");
    refused("heading", "velocity", "velocity", "only a driven agent");
}

#[test]
fn tile_keys_have_no_meaning_elsewhere() {
    refused("'tiles'", "'2d'", "terrain", "`terrain` is only for tiles");
    refused_at("world.moves = 4", "moves", "only for tiles");
    refused_at("kinds.a.behaviors = [{ type = 'chase' }]", "'chase'", "only for tiles");
    refused_at("kinds.a.behaviors = [{ type = 'evade', style = 'path' }]", "style", "only for");
}

#[test]
fn misspellings_get_the_nearest_word() {
    refused("space", "spase", "spase", "mean `space`");
    refused("'tiles'", "'tile'", "'tile'", "mean `tiles`");
    refused("'chase'", "'chace'", "'chace'", "mean `chase`");
    refused("'line'", "'lines'", "'lines'", "mean `line`");
    refused("wall =", "walls =", "walls", "mean `wall`");
    refused("size =", "moves = 'for'\nsize =", "'for'", "mean `four`");
}

#[test]
fn places_must_be_tiles_of_the_map() {
    refused("[1, 1]", "[1.5, 1]", "1.5", "a whole number");
    refused("[1, 1]", "[9, 1]", "[9, 1]", "from [0, 0] to [8, 5]");
    refused("[1, 1]", "[4, 1]", "[4, 1]", "is a wall");
    refused("[8, 5]", "[8, -1]", "[8, -1]", "in `target` is outside the map");
    refused("[7, 5]", "[7, 6]", "[7, 6]", "in `points` is outside the map");
    refused("[4, 3]", "[3, 3]", "[3, 3]", "not be less than `min`");
    refused("[6, 0], max = [7, 1]", "[9, 0], max = [9, 1]", "[9, 0]", "outside the map");
}

#[test]
fn a_tile_holds_one_agent() {
    let crowd = "count = 4\narea = { min = [6, 0], max = [7, 1] }";
    refused(crowd, "position = [1,1]", "[1,1]", "is taken");
    refused(crowd, "count = 2\nposition = [2, 2]", "position", "a tile holds one agent");
    refused("count = 4", "count = 5", "5", "free tiles");
}

#[test]
fn values_that_make_no_sense() {
    refused("size = [9, 6]\n", "", "'tiles'", "need a `map`, a `layout` or a `size`");
    refused("[9, 6]", "[0, 6]", "[0, 6]", "holds no tiles");
    refused("[9, 6]", "[2e9, 2e9]", "[2e9", "too large");
    refused("size =", "moves = 6\nsize =", "6", "`moves` must be");
    refused("duration = 5", "duration = 2.5", "2.5", "a whole number");
    refused("wall = true", "cost = 0", "0", "`wall = true`");
    refused("wall = true", "", "[[terrain]]", "needs a `cost`");
    refused("wall = true", "cost = 2\nwall = true", "wall", "not both");
    refused("[0, 1]", "[2, 1]", "[2, 1]", "eight directions");
    refused("[0, 1]", "[0, 0]", "[0, 0]", "eight directions");
    refused("max_speed = 2", "max_speed = 65", "65", "max_speed");
}
