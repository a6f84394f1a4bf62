//! What is read differently in 2D and 3D than on tiles.

mod agents;
mod avoid;
mod behaviors;
mod ground;
mod obstacles;
mod orders;
mod places;
mod routes;
mod shapes;
mod world;

use dunlin::limits::MAX_LENGTH;
use dunlin::{AgentId, Awareness, Behavior, Custom, Error, Kind, KindId, Target, Watch, World};

use super::behaviors::{Reader, check_keys};
use super::{Space, Stage, kinds};
use crate::Scene;
use crate::command::Command;
use crate::customs::Customs;
use crate::error::Result;
use crate::names::Names;
use crate::referrer::Referrer;
use crate::syntax::{Table, Value};

impl<const D: usize> Space for World<D> {
    type Kind = Kind<D>;
    type Behavior = Behavior<D>;
    type Target = Target<D>;
    /// Agents may start on top of each other.
    type Reserved = ();

    const ON_TILES: bool = false;
    const NAME: &str = if D == 2 { "2D" } else { "3D" };
    const BEHAVIORS: &[Reader<Self>] = Reader::CONTINUOUS;

    fn stage(root: &Table, table: Option<Table>, scene_file: Referrer) -> Result<Stage<Self>> {
        world::read(root, table, scene_file)
    }

    fn furnish(root: &Table, scene: &mut Scene<Self>, scene_file: Referrer) -> Result<()> {
        if let Some(table) = root.get("world").map(Value::table).transpose()? {
            ground::lay(&table, scene, scene_file)?;
            if let Some(nodes) = table.read("planning_budget")? {
                scene.world.set_planning_budget(nodes).map_err(|error| table.blame(error))?;
            }
        }
        root.each("obstacles", |entry| obstacles::add(entry, scene))?;
        root.each("areas", |entry| routes::add_area(entry, scene))?;
        root.each("links", |entry| routes::add_link(entry, scene))
    }

    fn reseed(&mut self, seed: u64) {
        self.set_seed(seed);
    }

    fn undo(&self) -> Box<dyn FnOnce(&mut Self)> {
        let snapshot = self.snapshot();
        Box::new(move |world| world.restore(&snapshot))
    }

    fn read_body(table: &Table) -> Result<Kind<D>> {
        let mut kind = Kind::new();
        kind = table.apply("radius", kind, Kind::with_radius)?;
        kind = table.apply("mass", kind, Kind::with_mass)?;
        kind = table.apply("max_speed", kind, Kind::with_max_speed)?;
        kind = table.apply("max_force", kind, Kind::with_max_force)?;
        kind = table.apply("response", kind, Kind::with_response)?;
        kind = table.apply("min_speed", kind, Kind::with_min_speed)?;
        kind = table.apply("drag", kind, Kind::with_drag)?;
        kind = table.apply("turn_rate", kind, Kind::with_turn_rate)?;
        kind = table.apply("pitch_limit", kind, Kind::with_pitch_limit)?;
        kind = table.apply("bank", kind, Kind::with_bank)?;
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

    fn add_body(&mut self, kind: Kind<D>) -> Result<KindId, Error> {
        self.add_kind(kind)
    }

    fn finish_body(table: &Table, body: Kind<D>, names: &Names) -> Result<Kind<D>> {
        let avoid = table.get("avoid").map_or(Ok(None), |value| avoid::read(value, names))?;
        Ok(avoid.into_iter().fold(body, Kind::with_avoid))
    }

    fn equip(
        &mut self,
        id: KindId,
        body: Kind<D>,
        watch: Option<Watch>,
        behaviors: Vec<Behavior<D>>,
    ) -> Result<(), Error> {
        let body = watch.into_iter().fold(body, Kind::with_watch);
        self.update_kind(id, behaviors.into_iter().fold(body, Kind::with_behavior))
    }

    fn read_custom(
        name: &str,
        table: &Table,
        names: &Names,
        customs: &Customs,
    ) -> Option<Result<Behavior<D>>> {
        let read = |custom: Custom<D>| {
            check_keys::<Self>(table, &["of"], &[])?;
            Ok(match table.get("of") {
                Some(kinds) => custom.of(names.kind_list(kinds)?).into(),
                None => custom.into(),
            })
        };
        customs.get(name).map(read)
    }

    fn finish_behavior(table: &Table, mut behavior: Behavior<D>) -> Result<Behavior<D>> {
        behavior = table.apply("weight", behavior, Behavior::with_weight)?;
        behavior = table.apply("priority", behavior, Behavior::with_priority)?;
        behavior = table.apply("speed", behavior, Behavior::with_speed)?;
        behavior = table.apply::<_, Vec<Awareness>>("when", behavior, Behavior::when)?;
        behavior.validate().map_err(|error| table.blame(error))?;
        Ok(behavior)
    }

    fn reserve(_: &[Table], _: &mut Scene<Self>) {}

    fn spawn_entry(
        entry: &Table,
        kind: KindId,
        count: usize,
        scene: &mut Scene<Self>,
        _: &mut (),
    ) -> Result<Vec<AgentId>> {
        agents::spawn(entry, kind, count, scene)
    }

    fn read_position(value: Value, scene: &Scene<Self>) -> Result<[f32; 3]> {
        let point = scene.names.point::<D>(value)?;
        if point.iter().any(|part| part.abs() > MAX_LENGTH) {
            let key = value.key();
            return Err(value.mistake(format_args!("`{key}` must be within {MAX_LENGTH:e} of 0")));
        }
        Ok(std::array::from_fn(|axis| point.get(axis).copied().unwrap_or(0.0)))
    }

    fn read_target(value: Value, scene: &Scene<Self>) -> Result<Target<D>> {
        scene
            .names
            .target(value, [Target::Noticed, Target::Feared], |point| scene.names.point::<D>(point))
    }

    fn aim(&mut self, agent: AgentId, goal: Target<D>) -> Result<(), Error> {
        self.set_goal(agent, goal)
    }

    fn read_orders(root: &Table, scene: &Scene<Self>) -> Result<Vec<Command>> {
        orders::read_all(root, scene)
    }
}
