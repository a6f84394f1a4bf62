extends "case.gd"
## Agent nodes, their signals, and crowds without nodes.
@warning_ignore_start("untyped_declaration")


func test_the_quick_start_walks_round_a_wall_to_a_click():
	var world = add(DunlinWorld2D.new())
	box_2d(Vector2(200, 100), Vector2(20, 120))
	var character = make(preload("../demo/quick_start.gd").new(), {position = Vector2(150, 100)})
	add(DunlinAgent2D.new(), {name = "DunlinAgent2D"}, character)
	add(character)
	var click = make(
		InputEventMouseButton.new(),
		{pressed = true, button_index = 1, position = Vector2(250, 100)}
	)
	get_viewport().push_input(click, true)
	await character.agent.arrived
	near(character.position, Vector2(250, 100), 2)
	check(world.get_ticks() > 60 * 180 / 40, "it went through the wall")


func test_it_moves_and_turns_a_parent_that_lies_in_a_turned_frame():
	var world = add(DunlinWorld2D.new())
	var frame = add(
		Node2D.new(), {rotation = 1.0, scale = Vector2(2, 2), position = Vector2(900, 7)}
	)
	var parent = add(Node2D.new(), {}, frame)
	var agent = add(
		DunlinAgent2D.new(), {turns_parent = true, target_position = Vector2(900, 90)}, parent
	)
	until(world, agent.arrived)
	near(parent.global_position, Vector2(900, 90), 2)
	near(Vector2.from_angle(parent.global_rotation), Vector2.DOWN, 0.05)
	same(agent.get_status(), &"arrived")
	parent.global_position = Vector2(5, 5)
	world.step(DT)
	near(world.get_agent_position(agent.get_id()), Vector2(5, 5), 2)


func test_it_gives_a_character_body_its_velocity():
	add(DunlinWorld2D.new())
	box_2d(Vector2(60, 0), Vector2(20, 80))
	var body = body_2d(CircleShape2D.new(), {motion_mode = 1}, CharacterBody2D.new())
	var settings = {mode = DunlinAgent2D.GIVE_VELOCITY, target_position = Vector2(120, 0)}
	var agent = add(DunlinAgent2D.new(), settings, body)
	for tick in 30:
		await get_tree().physics_frame
	same(body.position, Vector2.ZERO)
	agent.velocity_computed.connect(
		func(velocity): make(body, {velocity = velocity}).move_and_slide()
	)
	await agent.arrived
	near(body.position, Vector2(120, 0), 2)


func test_it_follows_a_player_and_stops_when_that_is_freed():
	var world = add(DunlinWorld2D.new())
	var hound = walker(Vector2.ZERO)
	var player = walker(Vector2(100, 0), {mode = DunlinAgent2D.FOLLOW_PARENT})
	hound.target = player.get_parent()
	for tick in 150:
		player.get_parent().position.y += 0.5
		world.step(DT)
	near(player.get_velocity(), Vector2(0, 15), 0.01)
	near(player.get_parent().position, Vector2(100, 75), 0)
	near(hound.get_parent().position, Vector2(100, 75), 30)
	player.get_parent().free()
	run(world, 2)
	same([hound.target, world.get_agents(null).size()], [null, 1])
	near(hound.get_velocity(), Vector2.ZERO, 0.5)


func test_it_follows_a_plain_node_until_the_world_gives_an_order():
	var world = add(DunlinWorld2D.new())
	var flag = add(Marker2D.new(), {position = Vector2(50, 0)})
	var agent = walker(Vector2.ZERO, {target = flag})
	run(world, 1)
	flag.position = Vector2(0, 50)
	until(world, agent.arrived)
	near(agent.get_parent().position, flag.position, 2)
	world.set_waypoints(agent.get_id(), [Vector2(0, 100)], false)
	world.add_waypoint(agent.get_id(), Vector2(60, 100))
	same(Array(world.get_waypoints(agent.get_id())), [Vector2(0, 100), Vector2(60, 100)])
	same(until(world, agent.waypoint_reached), [0])
	until(world, agent.arrived)
	near(agent.get_parent().position, Vector2(60, 100), 2)


func test_a_signal_may_call_the_world_and_free_agents():
	var world = add(DunlinWorld2D.new())
	var agents = [0, 100].map(
		func(y): return walker(Vector2(0, y), {target_position = Vector2(30, y)})
	)
	var other = agents[1].get_parent()
	agents[0].arrived.connect(
		func():
			other.free()
			world.spawn(null, Vector2(300, 0))
	)
	until(world, agents[0].arrived)
	same(Array(world.get_agents(null)).map(world.get_agent_node), [agents[0], null])


func test_a_guard_notices_loses_and_hears():
	var watch = {view_range = 200, view_angle = 90, watch_for = "thief", watch_memory = 1}
	var world = add(DunlinWorld2D.new())
	box_2d(Vector2(100, 60), Vector2(20, 60))
	var guard = walker(Vector2.ZERO, {kind = kind("guard", watch, {}), team = 1})
	var thief = walker(Vector2(150, 0), {kind = kind("thief")})
	var events = []
	world.agent_event.connect(func(id, event, details): events.append([id, event, details]))
	same(until(world, guard.noticed), [thief])
	check([guard.get_id(), &"noticed", [thief.get_id()]] in events, events)
	same(world.get_seen(guard.get_id()), PackedInt64Array([thief.get_id()]))
	var fog = world.reveal(1, Rect2(0, 0, 200, 200), 10)
	same([fog.get_pixel(15, 0), fog.get_pixel(15, 9)], [Color.WHITE, Color.BLACK])
	var cover = world.find_cover("thief", Vector2(150, 0), Vector2.ZERO, 200)
	world.teleport(thief.get_id(), cover)
	same(until(world, guard.lost), [thief])
	check(not world.can_see(guard.get_id(), thief.get_id()))
	same(world.get_awareness(guard.get_id()), &"searching")
	until(world, guard.gave_up)
	world.make_noise(Vector2(-30, 0), 100)
	same(until(world, guard.heard), [Vector2(-30, 0)])


func test_each_agent_joins_the_nearest_world_and_rejoins_with_the_tree():
	var rooms = [add(Node2D.new()), add(Node2D.new())]
	var worlds = rooms.map(func(room): return add(DunlinWorld2D.new(), {}, room))
	var parent = add(Node2D.new(), {}, rooms[1])
	var agent = add(DunlinAgent2D.new(), {}, parent)
	same(worlds.map(func(world): return world.get_agents(null).size()), [0, 1])
	parent.reparent(rooms[0])
	same(worlds.map(func(world): return world.get_agents(null).size()), [1, 0])
	same(agent.get_world(), worlds[0])


func test_orders_and_blows_reach_agents_without_nodes():
	var world = add(DunlinWorld2D.new())
	var squad = world.spawn_many(null, Rect2(0, 0, 100, 100), 5)
	world.order(squad, Vector2(300, 50), "line")
	run(world, 14)
	for id in squad:
		check(absf(world.get_agent_position(id).x - 300) < 3, "out of line")
	same(world.find_agents(Vector2(300, 50), 200), squad)
	var first = world.get_agent_position(squad[0])
	same(world.sweep(first - Vector2(50, 0), first, 0, -1).id, squad[0])
	same(world.blast(first - Vector2(5, 0), 8, 500), squad.slice(0, 1))
	run(world, 0.2)
	check(world.get_agent_position(squad[0]).x > first.x + 5, "not blown away")

	var archer = world.spawn(null, Vector2(0, 400))
	var foe = world.spawn(null, Vector2(200, 400))
	check(world.set_team(archer, 1) and world.set_team(foe, 2) and world.set_hold(foe, true))
	check(world.set_goal([archer], "enemy") and world.set_range(archer, 0, 90))
	check(world.set_max_speed(archer, 20) and world.set_urgent(archer, true))
	check(world.set_facing(archer, Vector2.UP))
	run(world, 2)
	near(world.get_agent_velocity(archer), Vector2(20, 0), 0.1)
	near(world.get_desired_velocity(archer), Vector2(20, 0), 0.1)
	run(world, 8)
	near(world.get_agent_position(archer), Vector2(110, 400), 22)
	near(world.get_heading(archer), Vector2.UP, 0.1)
	world.drive(archer, Vector2(0, 90))
	world.step(DT)
	same(world.get_agent_velocity(archer), Vector2(0, 90))
	check(world.release(archer) and world.remove_agent(foe) and not world.has_agent(foe))


func test_a_multimesh_gets_poses_and_keeps_its_colors():
	var world = add(DunlinWorld2D.new())
	var hen = kind("hen", {}, {wander = {}})
	var hens = world.spawn_many(hen, Rect2(0, 0, 300, 300), 20)
	world.spawn(null, Vector2.ZERO)
	run(world, 1)
	var crowd = make(MultiMesh.new(), {use_colors = true, instance_count = 30})
	var painted = PackedFloat32Array()
	painted.resize(30 * 12)
	painted.fill(0.5)
	crowd.buffer = painted
	same([world.fill_multimesh(crowd, hen), crowd.visible_instance_count], [20, 20])
	for nth in 20:
		var row = crowd.buffer.slice(12 * nth)
		same(Vector2(row[3], row[7]), world.get_agent_position(hens[nth]))
		same(Vector2(row[0], row[4]), world.get_heading(hens[nth]))
		same(row[8], 0.5)
	same(world.fill_multimesh(MultiMesh.new(), null), 21)
	same(world.fill_multimesh(make(MultiMesh.new(), {transform_format = 1}), null), -1)
	refused("TRANSFORM_2D")


func test_bad_calls_are_refused_and_change_nothing():
	walker(Vector2.ZERO)
	refused("there is no DunlinWorld2D")
	var world = add(DunlinWorld2D.new())
	add(DunlinAgent2D.new())
	refused("its parent must be a Node2D")
	var id = world.spawn(null, Vector2.ZERO)
	var before = world.get_checksum()
	var calls = {
		"no kind is called `elf`": func(): return world.spawn("elf", Vector2.ZERO) != -1,
		"position": func(): return world.teleport(id, Vector2(NAN, 0)),
		"agent": func(): return world.set_goal([id, 12345], Vector2.ONE),
		"is no goal here": func(): return world.set_goal([id], Color.RED),
		"no formation `blob`": func(): return world.order([id], Vector2.ONE, "blob"),
		"dt": func(): return world.step(-1),
		"saved": func(): return world.load_state([1, 2, 3]),
	}
	for words in calls:
		check(not calls[words].call(), words)
		refused(words)
	same(world.get_checksum(), before)


func test_a_refused_kind_stops_no_other_setting_and_is_tried_again():
	var world = add(DunlinWorld2D.new())
	var agent = walker(Vector2.ZERO, {kind = kind("elf")})
	world.step(DT)
	var orc = kind("orc", {radius = -1})
	agent.kind = orc
	world.step(DT)
	refused("radius")
	agent.target_position = Vector2(30, 0)
	world.step(DT)
	refused("the kind `orc` was refused")
	until(world, agent.arrived)
	same(world.get_agents("elf").size(), 1)
	orc.radius = 5
	agent.kind = orc
	same(world.get_agents("orc").size(), 1)


func test_a_world_that_failed_to_start_keeps_one_wish_of_each_agent():
	var world = add(DunlinWorld2D.new(), {level = ^"../Level"})
	var elf = kind("elf")
	var agent = walker(Vector2.ZERO, {kind = elf})
	var leaver = walker(Vector2(0, 100))
	world.step(DT)
	refused("there is no level at")
	var holders = elf.get_reference_count()
	for x in 31:
		agent.target_position = Vector2(x, 0)
	same(elf.get_reference_count(), holders)
	leaver.free()
	add(Node2D.new(), {name = "Level"})
	until(world, agent.arrived)
	near(agent.get_parent().position, Vector2(30, 0), 2)
	same(world.get_agents(null).size(), 1)


func test_debug_lines_come_and_go():
	var world = add(DunlinWorld2D.new(), {debug = 3})
	box_2d(Vector2(50, 0), Vector2(10, 50))
	walker(Vector2.ZERO, {target_position = Vector2(100, 0)})
	run(world, 0.2)
	var mesh = world.get_child(0, true).mesh
	check(Vector3(100, 0, 0) in mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX], "no route")
	world.debug = 0
	world.step(DT)
	same(mesh.get_surface_count(), 0)
