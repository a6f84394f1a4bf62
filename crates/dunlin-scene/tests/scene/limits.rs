//! What is beyond a limit is refused before anything is built.

use std::fs::File;

use dunlin::limits::{MAX_AGENTS, MAX_AREAS, MAX_KINDS, MAX_LINKS, MAX_NOISES};
use dunlin_scene::Loader;

use crate::{refusal, refused_at};

/// Had building begun, this would be the mistake that is reported.
const MISSING_MAP: &str = "world.map = 'missing.txt'";

#[test]
fn counts_that_pass_the_limit_in_sum_are_refused_before_any_agent_spawns() {
    let entry = |count| format!("[[agents]]\nkind = 'a'\ncount = {count}\n");
    let text = format!("{MISSING_MAP}\nkinds.a = {{}}\n{}", entry(MAX_AGENTS / 2).repeat(2));
    assert!(refusal(&text).message().contains("missing.txt"));
    refused_at(&(text.clone() + &entry(7)), "7", "come to 10000007");
    refused_at(&(text + "[[agents]]\nkind = 'a'"), "[[agents]]", "come to 10000001");
}

#[test]
fn lists_are_counted_before_they_are_read() {
    for (key, limit) in
        [("areas", MAX_AREAS), ("links", MAX_LINKS), ("noises", MAX_NOISES), ("orders", 10_000)]
    {
        let text = format!("{MISSING_MAP}\n{key} = [{}]", "{},".repeat(limit + 1));
        refused_at(&text, key, &format!("{limit} `{key}` at most"));
    }
    let kinds: String = (0..=MAX_KINDS).map(|nth| format!("k{nth} = {{}}\n")).collect();
    refused_at(&format!("{MISSING_MAP}\n[kinds]\n{kinds}"), "kinds", "1024 `kinds` at most");
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vast.toml");
    File::create(&path).unwrap().set_len((64 << 20) + 1).unwrap();
    let error = Loader::new().load_file(path).err().unwrap();
    assert_eq!(error.message(), "a scene may be 64 MiB at most");
}

#[test]
fn deep_nesting_is_refused() {
    for text in [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}", "{ a = ".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
        format!("[{}a]", "a.".repeat(100_000)),
    ] {
        assert!(refusal(&text).message().contains("nested too deeply"), "{text:.20}");
    }
}

#[test]
fn numbers_beyond_their_range_are_refused() {
    let agent = "kinds.a = {}\nagents = [{ kind = 'a', position = [2e9, 0] }]";
    for (text, at, words) in [
        ("tick_rate = 0", "0", "`tick_rate` must be from"),
        ("tick_rate = 2e6", "2e6", "`tick_rate` must be from"),
        ("duration = 2e9", "2e9", "`duration` must be from"),
        ("world.size = [2e9, 1]", "[2e9", "size"),
        ("world = { space = 'tiles', size = [16384, 16384] }", "[16384", "too large"),
        (agent, "[2e9", "position"),
    ] {
        refused_at(text, at, words);
    }
}

#[test]
fn terrain_may_not_paint_a_map_over_without_end() {
    let patch = "[[terrain]]\nmin = [0, 0]\nmax = [1023, 1023]\nblocks = 'sight'\n";
    let text = format!("world = {{ space = 'tiles', size = [1024, 1024] }}\n{}", patch.repeat(257));
    refused_at(&text, "terrain", "tiles in sum");
}

#[test]
fn a_suggestion_is_found_among_very_long_names() {
    let (known, typed) = ("ab".repeat(500_000), "ab".repeat(200) + &"c".repeat(1_000_000));
    let error = refusal(format!("kinds.{known} = {{}}\nagents = [{{ kind = '{typed}' }}]"));
    assert!(error.help().unwrap().starts_with("did you mean `abab"));
}
