//! The calls that only a tile world has, or has in another form.

use dunlin::Whom;
use dunlin::tiles::Grid;
use godot::classes::Image;
use godot::prelude::*;

use super::shared::{Hub, agent_id, fog_image, ids};
use super::{Point, Vectors, WorldNode, axes};

fn cells(hub: &Hub, tiles: impl IntoIterator<Item = Point>) -> Vectors {
    tiles.into_iter().map(|tile| hub.level.position(tile)).collect()
}

#[godot_api(secondary)]
impl WorldNode {
    /// Sets the turns that it takes to enter a cell, as for a door. 0 makes it a wall. `update_level` sets every cell
    /// as its tiles are.
    #[func]
    fn set_cost(&mut self, cell: Vector2i, cost: u8) -> bool {
        self.tell(|hub| hub.scene.world_mut().set_cost(hub.level.point(cell), cost))
    }

    /// Sets whether a cell hides what is behind it. Otherwise walls do, and floor does not.
    #[func]
    fn set_opaque(&mut self, cell: Vector2i, opaque: bool) -> bool {
        self.tell(|hub| hub.scene.world_mut().set_opaque(hub.level.point(cell), opaque))
    }

    /// Makes a cell a gate, through which only this team passes. With 0 it is a gate no longer.
    #[func]
    fn set_open_to(&mut self, cell: Vector2i, team: u8) -> bool {
        let open_to = [if team > 0 { Whom::team(team) } else { Whom::anybody() }];
        self.tell(|hub| hub.scene.world_mut().set_open_to(hub.level.point(cell), open_to))
    }

    /// Makes the move from a cell to its neighbor take up to 255 turns more, or with -1 forbids it. The move back has
    /// its own toll.
    #[func]
    fn set_toll(&mut self, from: Vector2i, to: Vector2i, toll: i64) -> bool {
        let set = self.with(|hub| {
            let toll = (toll != -1).then(|| u8::try_from(toll)).transpose();
            let toll = toll.map_err(|_| "`toll` must be from 0 to 255, or -1")?;
            Ok(hub.scene.world_mut().set_toll(hub.level.point(from), hub.level.point(to), toll)?)
        });
        set.is_some()
    }

    /// The cells of the way that an agent has before it. It is empty while it has none.
    #[func]
    fn get_route(&mut self, id: i64) -> Vectors {
        self.ask(|hub| {
            Ok(cells(hub, hub.world().route(agent_id(id))?.iter().flat_map(|it| it.tiles())))
        })
    }

    /// The cells of the quickest way, with both ends. It is empty if there is none.
    #[func]
    fn find_route(&mut self, from: Vector2i, to: Vector2i) -> Vectors {
        self.ask(|hub| {
            let route =
                hub.scene.world_mut().find_route(hub.level.point(from), hub.level.point(to))?;
            Ok(cells(hub, route.iter().flat_map(|route| route.tiles())))
        })
    }

    /// The cells that an agent can reach with so many movement points, which count as turns do.
    #[func]
    fn get_reachable_cells(&mut self, id: i64, points: u32) -> Vectors {
        self.ask(|hub| {
            Ok(cells(hub, hub.world().reachable(agent_id(id), points)?.tiles().map(|it| it.0)))
        })
    }

    /// The cells that an agent sees.
    #[func]
    fn get_visible_cells(&mut self, id: i64) -> Vectors {
        self.ask(|hub| Ok(cells(hub, hub.world().visible_tiles(agent_id(id))?)))
    }

    /// The nearest cell within so many turns at which an agent is hidden from `threat`, or null.
    #[func]
    fn find_cover(&mut self, id: i64, threat: Vector2i, turns: u32) -> Variant {
        self.ask(|hub| {
            let tile = hub.world().find_cover(agent_id(id), hub.level.point(threat), turns)?;
            Ok(tile.map(|tile| hub.level.position(tile).to_variant()).unwrap_or_default())
        })
    }

    /// Pushes an agent up to so many cells in a direction, until something stops it.
    #[func]
    fn impulse(&mut self, id: i64, direction: Vector2i, cells: u32) -> bool {
        self.tell(|hub| hub.world_mut().impulse(agent_id(id), axes(direction), cells).map(drop))
    }

    /// Pushes all within `radius` up to so many cells away from a cell, and gives their ids.
    #[func]
    fn blast(&mut self, cell: Vector2i, radius: f32, cells: u32) -> PackedInt64Array {
        self.ask(|hub| {
            Ok(ids(hub.scene.world_mut().blast(
                hub.level.point(cell),
                radius,
                cells,
                Whom::anybody(),
            )?))
        })
    }

    /// The cells that the world covers.
    #[func]
    fn get_region(&mut self) -> Rect2i {
        self.ask(|hub| {
            Ok(Rect2i::new(hub.level.position([0, 0]), super::vector(hub.world().map().size())))
        })
    }

    /// Fog of war: a picture of `get_region()` with a pixel for each cell, which is white where a team sees.
    #[func]
    fn reveal(&mut self, team: u8) -> Option<Gd<Image>> {
        self.ask(|hub| {
            let size = hub.world().map().size().map(|side| side as usize);
            fog_image(size, |pixels| hub.world().reveal(team, pixels))
        })
    }
}
