//! Every kind of mistake is refused at its place, by name, with a suggestion where one helps.

use dunlin_scene::Loader;

use crate::{load_2d, refusal, refused_at};

const GOOD: &str = r#"seed = 1
tick_rate = 60
duration = 5
[world]
space = "2d"
size = [20, 20]
edges = "wrap"
[kinds.wolf]
color = "gray"
max_speed = 2
view = { range = 4, angle = 90 }
behaviors = [
  { type = "seek", target = "dolly", weight = 3 },
  { type = "separation", of = ["wolf"], radius = 1.5, priority = 1 },
]
[kinds.sheep]
[[agents]]
kind = "sheep"
name = "dolly"
position = [1, 1]
driven = true
[[agents]]
kind = "wolf"
count = 10
area = { min = [2, 2], max = [9, 9] }
goal = [7, 7]
"#;

/// Replaces `old` with `new`. The error must point at the text `at` and say `words`.
#[track_caller]
fn refused(old: &str, new: &str, at: &str, words: &str) {
    assert!(GOOD.contains(old));
    refused_at(&GOOD.replacen(old, new, 1), at, words);
}

#[test]
fn the_scene_without_mistakes_loads() {
    assert_eq!(load_2d(GOOD).world().len(), 11);
}

#[test]
fn an_error_reads_as_file_line_column_cause_and_help() {
    assert_eq!(
        refusal(GOOD.replace("max_speed", "max_sped")).to_string(),
        "test.toml:10:1: unknown key `max_sped` (did you mean `max_speed`?)"
    );
}

#[test]
fn unknown_keys() {
    refused("tick_rate", "tickrate", "tickrate", "mean `tick_rate`");
    refused("edges", "edge", "edge", "mean `edges`");
    refused("angle", "angel", "angel", "mean `angle`");
    refused("weight", "wieght", "wieght", "mean `weight`");
    refused("type", "typ", "typ", "mean `type`");
    refused("position", "Position", "Position", "mean `position`");
    refused("min =", "mim =", "mim", "mean `min`");
    refused("seed", "zzz", "zzz", "choose from: version, seed, tick_rate");
    refused("weight = 3", "radius = 3", "radius", "unknown key");
}

#[test]
fn unknown_names() {
    refused(r#""seek""#, r#""sek""#, r#""sek""#, "mean `seek`");
    refused(r#""2d""#, r#""flat""#, r#""flat""#, "choose from: 2d, 3d");
    refused(r#""wrap""#, r#""wall""#, r#""wall""#, "mean `walls`");
    refused(r#""sheep""#, r#""shep""#, r#""shep""#, "mean `sheep`");
    refused(r#"["wolf"]"#, r#"["wolf", "wolv"]"#, r#""wolv""#, "mean `wolf`");
    refused(r#""dolly""#, r#""doly""#, r#""doly""#, "mean `dolly`");
    refused("[7, 7]", r#""Wolf""#, r#""Wolf""#, "mean `wolf`");
    refused(r#""gray""#, r#""grayish""#, r#""grayish""#, "`color` must be a CSS color");
}

#[test]
fn values_of_the_wrong_type() {
    refused("max_speed = 2", r#"max_speed = "2""#, r#""2""#, "`max_speed` must be a number");
    refused("count = 10", "count = 1.5", "1.5", "`count` must be a whole number");
    refused("true", "1", "1", "`driven` must be true or false");
    refused("{ range = 4, angle = 90 }", "4", "4", "`view` must be a table");
    refused("[7, 7]", "7", "7", "`goal` must be a point or the name");
    refused(r#"["wolf"]"#, "[]", "[]", "`of` must be a list of at least one");
    refused("behaviors = [", r#"behaviors = ["seek","#, r#""seek""#, "a list of tables");
    refused("[1, 1]", "[1, 1, 1]", "[1, 1, 1]", "`position` must be a list of 2 numbers");
    refused(r#""2d""#, r#""3D""#, "[20, 20]", "`size` must be a list of 3 numbers");
    assert!(refusal("[agents]").to_string().contains("double a header's brackets"));
}

#[test]
fn numbers_that_are_not_finite() {
    refused("max_speed = 2", "max_speed = nan", "nan", "`max_speed` must be a finite number");
    refused("[1, 1]", "[1, -inf]", "-inf", "`position` must be a finite number");
    refused("weight = 3", "weight = 1e39", "1e39", "`weight` must be a finite number");
}

#[test]
fn numbers_out_of_range() {
    refused("max_speed = 2", "max_speed = -2", "-2", "max_speed");
    refused("max_speed = 2", "mass = 0", "0", "mass");
    refused("angle = 90", "angle = 400", "400", "angle");
    refused("radius = 1.5", "radius = -1", "-1", "radius");
    refused("weight = 3", "speed = -3", "-3", "speed");
    refused("[20, 20]", "[20, 0]", "[20, 0]", "size");
    refused("[20, 20]\nedges = \"wrap\"", "[-1, 5]", "[-1, 5]", "size");
    refused("[1, 1]", "[1e20, 1]", "[1e20, 1]", "position");
    refused("[7, 7]", "[1e20, 7]", "[1e20, 7]", "goal");
    refused("[9, 9]", "[9, 1]", "{ min", "area");
    refused("tick_rate = 60", "tick_rate = 0", "0", "`tick_rate` must be from");
    refused("duration = 5", "duration = -5", "-5", "`duration` must be from");
    refused("seed = 1", "seed = -1", "-1", "`seed` must be at least 0");
    refused("priority = 1", "priority = 3e9", "3e9", "`priority` must be at most");
    refused("count = 10", "count = 999999999", "999999999", "`count` must be from");
    refused("count = 10", "count = 10_000_000", "10_000_000", "count");
}

#[test]
fn names_that_clash() {
    refused("count = 10", r#"name = "dolly""#, r#""dolly""#, "taken by an earlier agent");
    refused("count = 10", r#"name = "wolf""#, r#""wolf""#, "taken by a kind");
    refused("count = 10", r#"name = "12""#, r#""12""#, "more than digits");
    refused("goal = [7, 7]", r#"name = "pack""#, r#""pack""#, "`count` is 10");
}

#[test]
fn keys_that_are_missing() {
    refused("size = [20, 20]\n", "", r#""wrap""#, "need a `size`");
    refused("kind = \"wolf\"\n", "", "[[agents]]", "`kind` is missing");
    refused(r#"type = "seek", "#, "", "{ target", "`type` is missing");
    refused(", max = [9, 9]", "", "{ min", "`max` is missing");
    let unplaced = "[kinds.a]\n[[agents]]\nkind = 'a'\n";
    assert!(refusal(unplaced).to_string().contains("2:1: this agent needs a `position`"));
    let crowd = refusal(format!("{unplaced}count = 5"));
    assert!(crowd.to_string().contains("4:1: `count` needs an `area`"));
}

#[test]
fn keys_that_contradict() {
    refused("goal = [7, 7]", "position = [7, 7]", "area", "not both");
    refused("driven = true", "speed = 1\nvelocity = [1, 0]", "1", "together with velocity");
    refused("max_speed = 2", "behaviours = []", "behaviours", "repeats `behaviors`");
}

#[test]
fn broken_toml() {
    refused("duration = 5", "seed = 5", "seed", "duplicate key");
    refused(r#""wrap""#, "wrap", "wrap", "not valid TOML");
}

#[test]
fn a_file_cut_anywhere_loads_or_is_refused_at_a_place() {
    for length in 0..GOOD.len() {
        if let Err(error) = Loader::new().load("cut.toml", &GOOD[..length]) {
            assert!(error.place().unwrap().line() <= GOOD[..length].lines().count() + 1);
        }
    }
}

#[test]
fn a_missing_file_is_named() {
    let error = Loader::new().load_file("no/such.toml").err().unwrap();
    assert!(error.to_string().starts_with("no/such.toml: cannot be read"), "{error}");
}
