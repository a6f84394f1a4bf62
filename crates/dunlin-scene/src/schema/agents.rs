//! The keys of `[[agents]]`.

use dunlin::tiles::{self, TileWorld};
use dunlin::{Spawn, World};

use super::common::{MAX, MIN, USE_MAX_SPEED};
use super::macros::settings;
use super::model::Fallback::{Absent, Words};
use super::model::{Form, Key, key};
use super::read::{AsTeam, flag, number, vector};

settings! {
    pub(crate) const AGENT;
    fn set_spawn<const D: usize>(Spawn<D>, World<D>);
    fn set_tile_spawn(tiles::Spawn, TileWorld);
    {
        key("kind", Form::Text, "The name of a kind.").required();
        key("name", Form::Text, "Names a single agent for targets and traces. It must differ from the name of \
            every other agent, kind and obstacle, and be more than digits.").default_words("none");
        key("count", Form::Whole, "How many.").default_number(1.0);
        key("position", Form::Place, "Puts all of them on this point, or on a level's \
            [named point](levels.md#named-places).")
            .on_tiles(Absent, "A free tile or a named point, for one agent. No crowd spawns on it.");
        key("area", Form::Table(SPAWN_AREA), "Or scatters them over this box, clear of walls and obstacles. \
            A world without a `size` or [ground](#ground) needs `position` or `area`.")
            .default_words("the world's `size`")
            .on_tiles(Words("the whole map"), "Or random free tiles from `min` to `max`, both included.");
        vector("velocity", "The starting velocity.").default_words("at rest")
            .on_tiles(Words("`[0, 0]`"), "The move that a driven agent repeats.") => Spawn::with_velocity;
        number("speed", "Or a starting speed, along `heading` if given, else in random directions.")
            .continuous().instead(USE_MAX_SPEED) => Spawn::with_speed;
        vector("heading", "The way that it faces.").default_words("along the velocity, else +x")
            .on_tiles(Words("+x, or random in an area"), "Along one of the eight directions, such as `[1, -1]`, or the [six](tactics.md#hexagons).")
            => Spawn::with_heading;
        key("team", Form::Text, "A name. Agents of different [teams](#teams) are enemies, and never make way for \
            each other.").default_words("none").read_as::<AsTeam>() => Spawn::with_team, tiles => tiles::Spawn::with_team;
        key("goal", Form::Target, "A target, for behaviors that name none.").default_words("none");
        key("waypoints", Form::Either(&[Form::Text, Form::List(&Form::Place)]), "Or points that are its goal \
            [in turn](fights.md#waypoints). In a level, each may be a [named point](levels.md#named-places), or one \
            name may give a polyline.").default_words("none");
        flag("looped", "It patrols: it goes on from the last of its `waypoints` to the first, without end.");
        flag("hold", "It [stays where it is](fights.md#holding): nobody pushes it aside, and routes go round it.");
        number("range", "For these agents alone, the `range` of `navigate`.").default_words("the behavior's")
            .on_tiles(Words("the behavior's"), "For these agents alone, the `range` of `chase`.");
        number("min_range", "The `min_range` that goes with their own `range`.").default_number(0.0);
        vector("facing", "The way that it turns once it has arrived.").default_words("the way that it came").continuous();
        number("max_speed", "A top speed for these agents alone.").default_words("the kind's")
            => Spawn::with_max_speed, tiles => tiles::Spawn::with_max_speed;
        flag("driven", "It keeps its `velocity` and ignores its behaviors, as a stand-in for a player.");
        flag("urgent", "Its requests for [routes](navigation.md) are served before those of others.").continuous();
        key("tag", Form::Whole, "A whole number for the game's own use.").default_number(0.0).read_as::<u64>()
            => Spawn::with_tag, tiles => tiles::Spawn::with_tag;
    }
}

pub(crate) const SPAWN_AREA: &[Key] = &[MIN.read_as(), MAX.read_as()];
