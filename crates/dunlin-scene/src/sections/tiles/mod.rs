//! What is read differently on tiles than in 2D and 3D.

mod agents;
mod behaviors;
mod places;
mod terrain;
mod world;

use dunlin::tiles::{Behavior, Kind, Target, TileWorld};
use dunlin::{AgentId, Awareness, Error, KindId, Watch};

use super::behaviors::Reader;
use super::{Space, Stage, kinds};
use crate::Scene;
use crate::command::Command;
use crate::customs::Customs;
use crate::error::Result;
use crate::names::Names;
use crate::referrer::Referrer;
use crate::syntax::{Table, Value};
use agents::Reserved;

impl Space for TileWorld {
    type Kind = Kind;
    type Behavior = Behavior;
    type Target = Target;
    type Reserved = Reserved;

    const ON_TILES: bool = true;
    const NAME: &str = "tiles";
    const BEHAVIORS: &[Reader<Self>] = behaviors::READERS;

    fn stage(root: &Table, table: Option<Table>, scene_file: Referrer) -> Result<Stage<Self>> {
        world::read(root, &table.expect("[world] chose the space"), scene_file)
    }

    /// The map holds all that there is.
    fn furnish(_: &Table, _: &mut Scene<Self>, _: Referrer) -> Result<()> {
        Ok(())
    }

    fn reseed(&mut self, seed: u64) {
        self.set_seed(seed);
    }

    fn undo(&self) -> Box<dyn FnOnce(&mut Self)> {
        let snapshot = self.snapshot();
        Box::new(move |world| world.restore(&snapshot))
    }

    fn read_body(table: &Table) -> Result<Kind> {
        let kind = table.apply("max_speed", Kind::new(), Kind::with_max_speed)?;
        kinds::apply_view(
            table,
            kind,
            Kind::with_view_range,
            Kind::with_view_angle,
            Kind::with_view_occlusion,
        )
    }

    fn has_kind(&self, id: KindId) -> bool {
        self.kind(id).is_ok()
    }

    fn add_body(&mut self, kind: Kind) -> Result<KindId, Error> {
        self.add_kind(kind)
    }

    fn finish_body(_: &Table, body: Kind, _: &Names) -> Result<Kind> {
        Ok(body)
    }

    fn equip(
        &mut self,
        id: KindId,
        body: Kind,
        watch: Option<Watch>,
        behaviors: Vec<Behavior>,
    ) -> Result<(), Error> {
        let body = watch.into_iter().fold(body, Kind::with_watch);
        self.update_kind(id, behaviors.into_iter().fold(body, Kind::with_behavior))
    }

    /// A game's own behaviors steer by forces, which tiles do not have.
    fn read_custom(_: &str, _: &Table, _: &Names, _: &Customs) -> Option<Result<Behavior>> {
        None
    }

    fn finish_behavior(table: &Table, mut behavior: Behavior) -> Result<Behavior> {
        behavior = table.apply("weight", behavior, Behavior::with_weight)?;
        behavior = table.apply("priority", behavior, Behavior::with_priority)?;
        behavior = table.apply::<_, Vec<Awareness>>("when", behavior, Behavior::when)?;
        behavior.validate().map_err(|error| table.blame(error))?;
        Ok(behavior)
    }

    fn reserve(entries: &[Table], scene: &mut Scene<Self>) -> Reserved {
        Reserved::positions_of(entries, scene)
    }

    fn spawn_entry(
        entry: &Table,
        kind: KindId,
        count: usize,
        scene: &mut Scene<Self>,
        reserved: &mut Reserved,
    ) -> Result<Vec<AgentId>> {
        agents::spawn(entry, kind, count, scene, reserved)
    }

    fn read_position(value: Value, scene: &Scene<Self>) -> Result<[f32; 3]> {
        places::tile(value, scene).map(|[x, y]| [x as f32, y as f32, 0.0])
    }

    fn read_target(value: Value, scene: &Scene<Self>) -> Result<Target> {
        scene
            .names
            .target(value, [Target::Noticed, Target::Feared], |point| places::tile(point, scene))
    }

    fn aim(&mut self, agent: AgentId, goal: Target) -> Result<(), Error> {
        self.set_goal(agent, goal)
    }

    /// Formations do not fit a grid.
    fn read_orders(_: &Table, _: &Scene<Self>) -> Result<Vec<Command>> {
        Ok(Vec::new())
    }
}
