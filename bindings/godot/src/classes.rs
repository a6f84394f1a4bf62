//! The properties and signals of worlds and agents. Godot needs them in the class's own declaration, so these
//! are macros. They only declare: the work is in `shared`.

macro_rules! world_class {
    ($(#[$($about:tt)*])* $class:ident { $($fields:tt)* }) => {
        $(#[$($about)*])*
        ///
        /// Agents and the level's parts join the world with which they share the nearest ancestor. It starts when it
        /// is first stepped or called. Positions are global. Agents without nodes are known by numbers, called ids.
        /// Where a call takes a `kind`, that is a `DunlinKind`, the name of one, or null for the default kind.
        /// A call that fails pushes an error, changes nothing, and gives false, -1, zero or nothing.
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        pub struct $class {
            base: Base<Node>,
            pub state: super::shared::WorldState,
            /// The node under which the level lies. Empty means the world's parent. Nodes in the group `dunlin_ignore`
            /// are left out, with all under them.
            #[export]
            pub level: NodePath,
            $($fields)*
            /// Kinds that others name before any agent has them. A kind is otherwise added by its first use.
            #[export]
            pub kinds: Array<Option<Gd<DunlinKind>>>,
            /// A Dunlin scene in TOML to start from, with its kinds, agents and tick rate. It is read once.
            #[export(file = "*.toml")]
            pub scene_file: GString,
            /// The files that the scene's level is read from. An exported game needs them listed, because its pack is
            /// no folder.
            #[export]
            pub level_files: PackedStringArray,
            /// Decides every random choice, unless there is a `scene_file`. It is read once.
            #[export]
            pub seed: u32,
            /// It steps in each physics tick. Without this, the game calls `step`.
            #[export]
            #[init(val = true)]
            pub auto_step: bool,
            /// What is drawn over the game: the navigation mesh as the first kind has it, and each agent's route,
            /// view and forces. It is slow in a large world.
            #[export(flags = (Navmesh = 1, Agents = 2))]
            pub debug: u32,
        }

        #[godot_api]
        impl $class {
            /// Something has happened to an agent, with or without a node. `event` and `details` are the name and the
            /// arguments of an agent node's signal, with ids in place of other agents' nodes.
            #[signal]
            fn agent_event(id: i64, event: StringName, details: VarArray);

            /// A step is over, and its signals have been emitted.
            #[signal]
            fn stepped();
        }

        #[godot_api]
        impl INode for $class {
            fn enter_tree(&mut self) {
                self.base_mut().add_to_group(&crate::tree::group_of::<Self>());
            }

            #[func(gd_self)]
            fn physics_process(this: Gd<Self>, delta: f64) {
                Self::tick(this, delta);
            }
        }
    };
}

macro_rules! agent_class {
    (
        $(#[$($about:tt)*])* $class:ident: $vector:ty { $($fields:tt)* }
        modes { $($modes:tt)* }
        setters { $($field:ident $set:ident: $type:ty;)* }
        signals { $($signals:tt)* }
    ) => {
        $(#[$($about)*])*
        ///
        /// It joins its world in the next step, or when its id is asked for, and leaves with the tree. Every call
        /// of the world takes its `get_id()`.
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        pub struct $class {
            base: Base<Node>,
            pub state: super::shared::AgentState,
            /// Its body and behaviors. With none, it goes to its target and keeps out of others' way.
            #[export]
            #[var(set = set_kind)]
            pub kind: Option<Gd<DunlinKind>>,
            /// Who moves the parent.
            #[export(enum = (MoveParent = 0, FollowParent = 1, $($modes)*))]
            #[var(set = set_mode)]
            pub mode: i32,
            /// Agents of different teams are enemies. 0 is no team.
            #[export(range = (0.0, 255.0))]
            #[var(set = set_team)]
            pub team: u8,
            $($fields)*
            /// A node to go after, wherever it moves: an agent, an agent's parent, or any node with a position.
            /// It replaces `target_position`.
            #[export]
            #[var(get = get_target, set = set_target)]
            target: PhantomVar<Option<Gd<Node>>>,
            /// A place to go to. Setting it replaces `target`.
            #[var(get = get_target_position, set = set_target_position)]
            target_position: PhantomVar<$vector>,
        }

        #[godot_api]
        impl $class {
            /// The agent moves its parent. If the game moves the parent, the agent is put there.
            #[constant]
            const MOVE_PARENT: i32 = 0;
            /// The game moves the parent, as it does a player. Others see, avoid and chase the agent.
            #[constant]
            const FOLLOW_PARENT: i32 = 1;

            /// It has come to its target.
            #[signal]
            fn arrived();
            /// There is no way to its target. It goes as near as it can.
            #[signal]
            fn unreachable();
            /// It has passed this one of its waypoints.
            #[signal]
            fn waypoint_reached(index: i64);
            /// It has caught the one that it was after. One without a node is null.
            #[signal]
            fn caught(other: Option<Gd<$class>>);
            /// Its watch has noticed somebody. One without a node is null.
            #[signal]
            fn noticed(other: Option<Gd<$class>>);
            /// It has lost sight of the one that it noticed.
            #[signal]
            fn lost(other: Option<Gd<$class>>);
            /// It has heard a noise or an ally's call.
            #[signal]
            fn heard(position: $vector);
            /// It has searched in vain, and is idle again.
            #[signal]
            fn gave_up();
            $($signals)*

            #[func]
            fn get_target(&self) -> Option<Gd<Node>> {
                self.state.goal.node()
            }

            #[func]
            fn set_target(&mut self, target: Option<Gd<Node>>) {
                self.order(super::shared::Goal::of_node(target));
            }

            #[func]
            fn get_target_position(&self) -> $vector {
                self.state.goal.place()
            }

            #[func]
            fn set_target_position(&mut self, position: $vector) {
                self.order(super::shared::Goal::Place(position));
            }

            #[func]
            fn set_kind(&mut self, kind: Option<Gd<DunlinKind>>) {
                self.kind = kind;
                self.enlist();
            }

            #[func]
            fn set_mode(&mut self, mode: i32) {
                self.mode = mode;
                self.enlist();
            }

            #[func]
            fn set_team(&mut self, team: u8) {
                self.team = team;
                self.enlist();
            }

            $(
                #[func]
                fn $set(&mut self, value: $type) {
                    self.$field = value;
                    self.enlist();
                }
            )*
        }

        #[godot_api]
        impl INode for $class {
            fn ready(&mut self) {
                self.enter();
            }

            fn exit_tree(&mut self) {
                self.leave();
            }
        }
    };
}

/// The classes of 2D or 3D.
macro_rules! continuous_classes {
    (
        $spatial:ident, $vector:ty;
        $(#[$($world_about:tt)*])* $world:ident { $($world_fields:tt)* }
        $agent:ident { $($agent_fields:tt)* } setters { $($setters:tt)* } signals { $($signals:tt)* }
        $obstacle:ident, $area:ident, $link:ident
    ) => {
        world_class! {
            $(#[$($world_about)*])*
            $world {
                $($world_fields)*
                /// How many threads a step may use. 0 is one for each core. The result is the same on any number.
                /// It is read once.
                #[export(range = (0.0, 256.0))]
                pub threads: u32,
            }
        }

        agent_class! {
            /// Makes its parent a character that steers, finds its way and moves in crowds.
            $agent: $vector {
                /// It turns its parent the way that it faces: +X in 2D, and -Z in 3D.
                #[export]
                #[var(set = set_turns_parent)]
                pub turns_parent: bool,
                $($agent_fields)*
            }
            modes { GiveVelocity = 2 }
            setters { turns_parent set_turns_parent: bool; $($setters)* }
            signals {
                /// The agent starts each step where the parent is, and emits `velocity_computed`.
                #[constant]
                const GIVE_VELOCITY: i32 = 2;

                /// In the mode `GIVE_VELOCITY`, after each step. Give it to the body, and call `move_and_slide`.
                #[signal]
                fn velocity_computed(velocity: $vector);
                /// It has a way, but does not get on.
                #[signal]
                fn stuck();
                /// It has left its goal again.
                #[signal]
                fn departed();
                /// It has taken its place in a formation.
                #[signal]
                fn formed();
                /// It has begun to cross a link. A jump or a drop that baking found has no node.
                #[signal]
                fn link_reached(link: Option<Gd<$link>>, exit: $vector);
                /// Its body has met one whom its kind's `touch` names.
                #[signal]
                fn touched(other: Option<Gd<$agent>>);
                /// Its `intercept` has hit the target.
                #[signal]
                fn hit(other: Option<Gd<$agent>>, position: $vector);
                $($signals)*
            }
        }

        part_class! {
            /// Makes the collision shapes of its parent an obstacle that may move, open and shut.
            ///
            /// The parent is a body or an area. A shape that is disabled does not count, so a door opens for agents
            /// as it does for physics. An obstacle that slides pushes agents along.
            $obstacle: Node {
                /// What it stops. A window stops only movement, and a bush only sight.
                #[export(enum = (All = 0, Movement = 1, Sight = 2))]
                pub blocks: i32,
                /// Makes it a gate, through which this team passes. 0 is nobody.
                #[export(range = (0.0, 255.0))]
                pub open_to_team: u8,
            }
        }

        route_part_class! {
            /// Makes the collision shapes of its parent a place that routes prefer, shun or keep out of.
            ///
            /// The parent is most often an area of physics. It changes routes, and slows nobody.
            $area: Node {}
        }

        route_part_class! {
            /// A jump, a ladder or a teleporter, from this node's position to that of `end`.
            $link: $spatial {
                /// The node at the other end, such as a marker.
                #[export]
                pub end: NodePath,
                /// It leads to `end`, and not back.
                #[export]
                pub one_way: bool,
                /// How agents get across. With `Manual` the game moves them, and then calls the world's `finish_link`.
                #[export(enum = (Straight = 0, Teleport = 1, Manual = 2, Arc = 3))]
                pub crossing: i32,
                /// Agents cross side by side, anywhere in a band this wide.
                #[export]
                pub width: f32,
            }
        }
    };
}

macro_rules! part_class {
    ($(#[$($about:tt)*])* $class:ident: $base:ident { $($fields:tt)* }) => {
        $(#[$($about)*])*
        #[derive(GodotClass)]
        #[class(init, base = $base)]
        pub struct $class {
            base: Base<$base>,
            /// Without this it has no effect.
            #[export]
            #[init(val = true)]
            pub enabled: bool,
            $($fields)*
        }

        part_class!(@enters $class $base);
    };
    (@enters $class:ident Node) => { part_class!(@implements $class INode); };
    (@enters $class:ident Node2D) => { part_class!(@implements $class INode2D); };
    (@enters $class:ident Node3D) => { part_class!(@implements $class INode3D); };
    (@implements $class:ident $interface:ident) => {
        #[godot_api]
        impl $interface for $class {
            fn ready(&mut self) {
                super::continuous::enter(self.to_gd().upcast());
            }

            fn exit_tree(&mut self) {
                self.base_mut().request_ready();
            }
        }
    };
}

macro_rules! route_part_class {
    ($(#[$($about:tt)*])* $class:ident: $base:ident { $($fields:tt)* }) => {
        part_class! {
            $(#[$($about)*])*
            $class: $base {
                $($fields)*
                /// Routes count each length of it as this many.
                #[export(range = (0.01, 1000.0))]
                #[init(val = 1.0)]
                pub cost: f32,
                /// The kinds that pay another cost, each with that cost. `INF` keeps a kind out.
                #[export]
                pub costs: VarDictionary,
            }
        }
    };
}
