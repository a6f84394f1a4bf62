//! Questions about where a kind can stand.

use std::mem::MaybeUninit;

use dunlin::tiles::Tile;
use dunlin::{LinkId, Navmesh};

use super::level::DunlinLinkId;
use crate::boundary::{answer, given, read_sized, sized_place, with_world};
use crate::contact::DunlinContact;
use crate::result::{DunlinResult, Failure, Result};
use crate::types::{DunlinKindId, DunlinVec3, Place, choose, kind_id, whole};
use crate::world::{DunlinWorld, continuous, each};

/// What is asked of a navigation mesh. An edge is answered with a whole contact, and a place with its
/// `position` alone.
pub type DunlinNavmeshQueryType = u32;
/// The nearest place to stand, unless that is further than `within`.
pub const DUNLIN_NAVMESH_NEAREST: DunlinNavmeshQueryType = 0;
/// A place to which there is a way, at most `within` away as seen from above, chosen by `seed`.
pub const DUNLIN_NAVMESH_RANDOM_PLACE: DunlinNavmeshQueryType = 1;
/// The edge that stops a straight walk to `vector`, if one does.
pub const DUNLIN_NAVMESH_RAY: DunlinNavmeshQueryType = 2;
/// The nearest edge of the floor, unless that is further than `within`.
pub const DUNLIN_NAVMESH_NEAREST_EDGE: DunlinNavmeshQueryType = 3;
/// The place where a move by `vector` ends that slides along walls and follows the floor.
pub const DUNLIN_NAVMESH_SLIDE: DunlinNavmeshQueryType = 4;

/// A question about where the center of a body may be.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DunlinNavmeshQuery {
    /// `sizeof` this struct.
    pub size: u32,
    /// The question.
    pub r#type: DunlinNavmeshQueryType,
    /// The same one gives the same random place.
    pub seed: u64,
    /// The body's kind.
    pub kind: DunlinKindId,
    /// Where it starts. If the body cannot stand there, it starts from the nearest place where it can.
    pub from: DunlinVec3,
    /// The end of a ray, or the offset of a slide.
    pub vector: DunlinVec3,
    /// How far to look.
    pub within: f32,
}

fn ask<const D: usize>(navmesh: &Navmesh<D>, query: DunlinNavmeshQuery) -> Result<DunlinContact> {
    let (from, vector, within) = (query.from.axes::<D>(), query.vector.axes::<D>(), query.within);
    let miss = DunlinContact::miss();
    let place = |place: Option<[f32; D]>| {
        place.map_or(miss, |place| DunlinContact { is_hit: 1, position: place.to_c(), ..miss })
    };
    Ok(match query.r#type {
        DUNLIN_NAVMESH_NEAREST => place(navmesh.nearest(from, within)?),
        DUNLIN_NAVMESH_RANDOM_PLACE => place(navmesh.random_place(from, within, query.seed)?),
        DUNLIN_NAVMESH_RAY => DunlinContact::of(navmesh.ray(from, vector)?),
        DUNLIN_NAVMESH_NEAREST_EDGE => DunlinContact::of(navmesh.nearest_edge(from, within)?),
        DUNLIN_NAVMESH_SLIDE => place(Some(navmesh.slide(from, vector)?)),
        unknown => return choose("the type of the query", unknown, []),
    })
}

/// Asks a kind's navigation mesh, in 2D or on ground. `is_hit` is 0 if there is no such place or edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dunlin_navmesh_query(
    world: Option<&mut DunlinWorld>,
    query: *const DunlinNavmeshQuery,
    contact: *mut DunlinContact,
) -> DunlinResult {
    with_world(world, |world| {
        // SAFETY: the caller gives a struct as large as it says.
        let query = unsafe { read_sized("query", query) }?;
        // SAFETY: the caller gives a struct as large as it says.
        let contact = unsafe { sized_place("contact", contact) }?;
        let kind = kind_id(query.kind)?;
        contact.write(continuous!(&mut world.0, |scene| {
            ask(&scene.world_mut().navmesh(kind)?, query)?
        }));
        Ok(())
    })
}

/// Writes 1 if a kind's routes can take a link. It is 0 if that is closed or gone, or if an end is not within
/// three radii of a place to stand.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_navmesh_has_link(
    world: Option<&mut DunlinWorld>,
    kind: DunlinKindId,
    link: DunlinLinkId,
    has_link: Option<&mut MaybeUninit<u32>>,
) -> DunlinResult {
    answer(world, ("has_link", has_link), |world| {
        let (kind, link) = (kind_id(kind)?, LinkId::from_bits(link));
        Ok(continuous!(&mut world.0, |scene| scene.world_mut().navmesh(kind)?.has_link(link))
            .into())
    })
}

/// The nearest place, at most `within` away, that a kind can reach from `from` and that is hidden from `threat`.
/// If there is none, `is_found` and `place` are zero. On tiles, an agent of that kind must stand on `from`,
/// and `within` counts its turns.
#[unsafe(no_mangle)]
pub extern "C" fn dunlin_cover_find(
    world: Option<&mut DunlinWorld>,
    kind: DunlinKindId,
    from: DunlinVec3,
    threat: DunlinVec3,
    within: f32,
    is_found: Option<&mut MaybeUninit<u32>>,
    place: Option<&mut MaybeUninit<DunlinVec3>>,
) -> DunlinResult {
    answer(world, ("place", place), |world| {
        let (is_found, kind) = (given("is_found", is_found)?, kind_id(kind)?);
        let found = each!(
            &mut world.0,
            |scene| {
                let world = scene.world_mut();
                world
                    .find_cover(kind, from.within(world), threat.within(world), within)?
                    .map(Place::to_c)
            },
            {
                let hider = scene
                    .world()
                    .agent_at(from.get::<Tile>()?)
                    .filter(|agent| agent.kind() == kind);
                let hider = hider
                    .ok_or_else(|| Failure::invalid("no agent of this kind stands on `from`"))?;
                scene
                    .world()
                    .find_cover(hider.id(), threat.get::<Tile>()?, whole("within", within)?)?
                    .map(Place::to_c)
            }
        );
        is_found.write(found.is_some().into());
        Ok(found.unwrap_or_default())
    })
}
