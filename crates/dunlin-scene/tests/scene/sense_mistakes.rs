//! Mistakes in watches, states, noises and `blocks`.

use crate::refused_at;

const GOOD: &str = "world.size = [9, 9]
noises = [{ position = [1, 1], range = 5, time = 2, every = 3 }]
agents = [{ kind = 'fox', name = 'tod', position = [0, 0], goal = 'hare' }]
kinds.hare = {}
[kinds.fox]
watch = { for = 'hare', memory = 4 }
behaviors = [
  { type = 'wander', when = 'idle' },
  { type = 'evade', target = 'noticed' },
]";

/// Replaces `old` with `new`, in 2D and on tiles. The error must point at `at` and say `words`.
#[track_caller]
fn refused(old: &str, new: &str, at: &str, words: &str) {
    assert!(GOOD.contains(old));
    for space in ["2d", "tiles"] {
        refused_at(&format!("world.space = '{space}'\n{}", GOOD.replacen(old, new, 1)), at, words);
    }
}

#[test]
fn misspellings_get_the_nearest_word() {
    refused("memory", "memmory", "memmory", "mean `memory`");
    refused("for = 'hare'", "for = ['tod', 'hair']", "'hair'", "mean `hare`");
    refused("for = 'hare'", "for = { todd = 2 }", "todd", "mean `tod`");
    refused("'idle'", "['idle', 'search']", "'search'", "mean `searching`");
    refused("'noticed'", "'notice'", "'notice'", "mean `noticed`");
    refused("memory = 4", "call = 4, allies = 'foxes'", "'foxes'", "mean `fox`");
    refused("every", "evry", "evry", "mean `every`");
    refused("{}", "{ view.oclusion = true }", "oclusion", "mean `occlusion`");
}

#[test]
fn a_watch_must_make_sense() {
    refused("{ for = 'hare', memory = 4 }", "'hare'", "'hare'", r#"watch = { for = "hare" }"#);
    refused("for = 'hare'", "for = { tod = 1, hare = 0 }", "0", "watch.for");
    refused("for = 'hare'", "for = ['hare', 2]", "2", "for weights, write");
    refused("for = 'hare'", "for = {}", "{}", "names nobody");
    refused("for = 'hare'", "for = []", "[]", "at least one");
    refused("memory = 4", "fear = \"hare\"", "\"hare\"", "already in this watch");
    refused("memory = 4", "memory = -4", "-4", "watch.memory");
    refused("memory = 4", "muffling = 2", "2", "watch.muffling");
    refused("memory = 4", "allies = 'fox'", "allies", "need a `call`");
    refused("memory = 4", "show = 1", "1", "true or false");
}

#[test]
fn targets_and_states_need_a_watch_that_supplies_them() {
    refused("watch =", "# ", "'noticed'", "has no `watch`");
    refused("for =", "fear =", "'noticed'", "aim at \"feared\"");
    refused("'noticed'", "'feared'", "'feared'", "fears nobody");
    refused("goal = 'hare'", "goal = 'feared'", "'feared'", "`goal` is \"feared\"");
    refused(
        "{}",
        "{ behaviors = [{ type = 'wander', when = 'alert' }] }",
        "'alert'",
        "always idle",
    );
    refused("'idle'", "[]", "[]", "at least one");
    let guard = "kinds.a.behaviors = [{ type = 'interpose', threat = 'feared' }]";
    refused_at(guard, "'feared'", "`threat` is \"feared\"");
}

#[test]
fn nobody_may_be_called_noticed_or_feared() {
    refused("'tod'", "'noticed'", "'noticed'", "is taken");
    refused("kinds.hare", "kinds.feared", "feared", "is taken");
}

#[test]
fn a_noise_needs_a_place_a_range_and_sound_times() {
    refused("range = 5, ", "", "{", "`range` is missing");
    refused("range = 5", "range = -5", "-5", "from 0 to");
    refused("time = 2", "time = -2", "-2", "`time` must be");
    refused("every = 3", "every = 0", "0", "leave `every` out");
    refused("[1, 1]", "[1, 2e9]", "[1, 2e9]", "`position`");
    let on_tiles = format!("world.space = 'tiles'\n{}", GOOD.replace("time = 2", "time = 2.5"));
    refused_at(&on_tiles, "2.5", "a whole number");
}

#[test]
fn blocks_must_be_known_and_agree_with_the_terrain() {
    let bush = "obstacles = [{ shape = 'circle', center = [0, 0], radius = 1, blocks = 'sigt' }]";
    refused_at(bush, "'sigt'", "`sight`");
    for (keys, at, words) in [
        ("blocks = 'movement', cost = 2", "'movement'", "remove `cost`"),
        ("blocks = 'sight', wall = true", "'sight'", "remove `wall`"),
    ] {
        let terrain = format!("terrain = [{{ min = [0, 0], max = [0, 0], {keys} }}]");
        refused_at(&format!("world = {{ space = 'tiles', size = [1, 1] }}\n{terrain}"), at, words);
    }
}
