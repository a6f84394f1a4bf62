//! Group orders.

use dunlin::{AgentId, Formation, Order};

use crate::boundary::{read_sized, slice_at, with_world};
use crate::result::DunlinResult;
use crate::types::{DunlinAgentId, DunlinVec3, choose};
use crate::world::{DunlinWorld, continuous};

/// How a group stands.
pub type DunlinFormation = u32;
/// In ranks.
pub const DUNLIN_FORMATION_BOX: DunlinFormation = 0;
/// Side by side.
pub const DUNLIN_FORMATION_LINE: DunlinFormation = 1;
/// One behind the other.
pub const DUNLIN_FORMATION_COLUMN: DunlinFormation = 2;
/// With a point in front.
pub const DUNLIN_FORMATION_WEDGE: DunlinFormation = 3;
/// In a ring.
pub const DUNLIN_FORMATION_CIRCLE: DunlinFormation = 4;

/// Where a group is to go. What is zero takes its default.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinOrder {
    /// `sizeof` this struct.
    pub size: u32,
    /// Where its middle is to be.
    pub goal: DunlinVec3,
    /// The way that its front points there.
    pub facing: DunlinVec3,
    /// How it stands, unless slots are given.
    pub formation: DunlinFormation,
    /// The distance between slots.
    pub spacing: f32,
}

/// Sends agents somewhere as a group. Their kinds need `navigate` with no target. Slots, if there are
/// any, have x ahead and y aside, in spacings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_agents_order(
    world: Option<&mut DunlinWorld>,
    def: *const DunlinOrder,
    members: *const DunlinAgentId,
    member_count: u32,
    slots: *const DunlinVec3,
    slot_count: u32,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives `slot_count` items.
        let slots = unsafe { slice_at("slots", slots, slot_count) }?;
        // SAFETY: the caller gives `member_count` items.
        let members = unsafe { slice_at("members", members, member_count) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let def = unsafe { read_sized("def", def) }?;
        let formation = match slots {
            [] => choose(
                "formation",
                def.formation,
                [
                    Formation::Box,
                    Formation::Line,
                    Formation::Column,
                    Formation::Wedge,
                    Formation::Circle,
                ],
            )?,
            _ => Formation::Custom(slots.iter().map(|slot| slot.axes()).collect()),
        };
        Ok(continuous!(&mut world.0, |scene| {
            let mut order = Order::to(def.goal.within(scene.world())).with_formation(formation);
            if def.spacing != 0.0 {
                order = order.with_spacing(def.spacing);
            }
            if !def.facing.is_zero() {
                order = order.with_facing(def.facing.within(scene.world()));
            }
            scene.world_mut().order(members.iter().copied().map(AgentId::from_bits), order)
        })?)
    })
}
