//! The nodes of tile worlds.

use godot::prelude::*;

use super::Mount;
use crate::kinds::DunlinKind;
use crate::problem::Result;

pub type WorldNode = DunlinTileWorld;
pub type AgentNode = DunlinTileAgent;

world_class! {
    /// Moves agents from cell to cell of `TileMapLayer` nodes, in turns.
    ///
    /// A cell is floor if a layer has a tile there, and none has one with a collision polygon. Custom data called
    /// `cost` is the turns that it takes to enter. The first layer gives the grid, of squares or hexagons, and positions
    /// in calls are its cells.
    DunlinTileWorld {
        /// The physics layers whose tiles are walls.
        #[export(flags_2d_physics)]
        #[init(val = u32::MAX)]
        pub collision_mask: u32,
        /// The moves on squares. A diagonal one needs both cells beside it free, unless it may cut corners. It is read
        /// once.
        #[export(enum = (Eight = 0, EightCuttingCorners = 1, Four = 2))]
        pub moves: i32,
        /// How fast it steps by itself. Agents glide to their next cell in the time of one turn, also after the game's
        /// own `step`.
        #[export(range = (0.1, 60.0))]
        #[init(val = 8.0)]
        pub turns_per_second: f64,
    }
}

agent_class! {
    /// Makes its parent a character that moves from cell to cell.
    DunlinTileAgent: Vector2i {}
    modes {}
    setters {}
    signals {}
}

impl AgentNode {
    pub fn mount(&self) -> Result<Mount> {
        match self.mode {
            Self::MOVE_PARENT | Self::FOLLOW_PARENT => Ok(Mount::default()),
            _ => Err("on tiles an agent has no velocity to give".into()),
        }
    }
}
