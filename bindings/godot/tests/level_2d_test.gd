extends "case.gd"
## 2D levels, against Godot's own physics.
@warning_ignore_start("untyped_declaration")

const SIDE := 512.0


func random_point() -> Vector2:
	return Vector2(randf(), randf()) * SIDE


func random_level() -> void:
	var corners = [Vector2(-30, -20), Vector2(40, -10), Vector2(0, 30)]
	var shapes = [
		make(RectangleShape2D.new(), {size = Vector2(randf_range(10, 120), 30)}),
		make(CircleShape2D.new(), {radius = randf_range(5, 40)}),
		make(CapsuleShape2D.new(), {height = 90, radius = 15}),
		make(ConvexPolygonShape2D.new(), {points = corners}),
		make(SegmentShape2D.new(), {b = Vector2(80, 10)}),
		make(ConcavePolygonShape2D.new(), {segments = corners + [Vector2(-30, 50)]}),
	]
	for shape in shapes:
		var scale = Vector2.ONE * randf_range(0.5, 1.5)
		body_2d(
			shape,
			{position = random_point(), rotation = randf() * TAU * (randi() % 2), scale = scale}
		)
	body_2d(
		WorldBoundaryShape2D.new(), {position = Vector2(0, SIDE), rotation = randf_range(-0.2, 0)}
	)
	var layer = add(
		TileMapLayer.new(), {tile_set = tile_set(), rotation = randf() * 0.3 * (randi() % 2)}
	)
	for nth in 14:
		var cell = Vector2i(random_point() / 32)
		for along in 1 + randi() % 3:
			layer.set_cell(
				cell + Vector2i(along, 0), 0, Vector2i(randi() % 3, 0), randi() % 8 << 12
			)
	layer.update_internals()


func touches(point: Vector2, radius: float) -> bool:
	var disc = make(CircleShape2D.new(), {radius = radius})
	var query = make(
		PhysicsShapeQueryParameters2D.new(), {shape = disc, transform = Transform2D(0, point)}
	)
	return not get_viewport().world_2d.direct_space_state.intersect_shape(query).is_empty()


func test_rays_stop_where_physics_stops_them_and_agents_keep_clear():
	for number in seeds(20):
		seed(number)
		random_level()
		var world = add(DunlinWorld2D.new(), {auto_step = false})
		for frame in 2:
			await get_tree().physics_frame
		var space = get_viewport().world_2d.direct_space_state
		var free = []
		while free.size() < 60:
			var point = random_point()
			if not touches(point, 12):
				free.append(point)
		for from in free:
			var to = random_point()
			var theirs = space.intersect_ray(PhysicsRayQueryParameters2D.create(from, to))
			near(world.sweep(from, to, 0, -1).get("position", to), theirs.get("position", to), 0.1)
		var id = world.spawn(kind("runner", {max_speed = 150}), free[0])
		var end = world.find_route("runner", free[0], free[1])[-1]
		world.set_goal([id], free[1])
		for tick in 270:
			world.step(DT)
			check(not touches(world.get_agent_position(id), 9.7), "in a wall in seed %d" % number)
		near(world.get_agent_position(id), end, 3)
		clear()


func is_open(world, from := Vector2.ZERO, to := Vector2(200, 0)) -> bool:
	return world.sweep(from, to, 0, -1).is_empty()


func test_masks_groups_and_characters_are_no_walls():
	var world = add(DunlinWorld2D.new(), {collision_mask = 1})
	box_2d(Vector2(30, 0), Vector2(9, 9)).collision_layer = 2
	box_2d(Vector2(60, 0), Vector2(9, 9)).add_to_group("dunlin_ignore")
	box_2d(Vector2(90, 0), Vector2(9, 9), CharacterBody2D.new())
	box_2d(Vector2(120, 0), Vector2(9, 9)).get_child(0).disabled = true
	check(is_open(world))
	world.collision_mask = 3
	world.update_level(null)
	check(not is_open(world))


func test_the_level_is_read_again_only_where_asked():
	var world = add(DunlinWorld2D.new())
	var layer = add(TileMapLayer.new(), {tile_set = tile_set(), position = Vector2(0, -16)})
	check(is_open(world))
	layer.set_cell(Vector2i(3, 0), 0, Vector2i(1, 0))
	var box = box_2d(Vector2(50, 0), Vector2(10, 10))
	world.update_level(layer)
	near(world.sweep(Vector2.ZERO, Vector2(200, 0), 0, -1).position, Vector2(96, 0), 0.01)
	world.update_level(box)
	var before = world.get_checksum()
	world.update_level(null)
	same(world.get_checksum(), before)
	box.free()
	layer.erase_cell(Vector2i(3, 0))
	world.update_level(layer)
	check(is_open(world))


func test_a_door_opens_slides_and_lets_a_team_through():
	var world = add(DunlinWorld2D.new())
	var door = box_2d(Vector2(100, 0), Vector2(20, 400))
	var obstacle = add(DunlinObstacle2D.new(), {}, door)
	check(not is_open(world))
	door.get_child(0).disabled = true
	world.step(DT)
	check(is_open(world))
	door.get_child(0).disabled = false
	var idler = walker(Vector2(130, 0))
	for tick in 30:
		door.position.x += 2
		world.step(DT)
	check(idler.get_parent().position.x > 179, "it was not pushed along")
	obstacle.open_to_team = 1
	var friend = walker(Vector2(0, 50), {team = 1, target_position = Vector2(300, 50)})
	var foe = walker(Vector2(0, -50), {team = 2, target_position = Vector2(300, -50)})
	run(world, 0.5)
	check(length_of(world.get_route(friend.get_id())) < 300)
	check(length_of(world.get_route(foe.get_id())) > 400)
	door.free()
	world.step(DT)
	check(is_open(world, Vector2(0, 150), Vector2(300, 150)))


func test_an_area_turns_some_kinds_away():
	var world = add(DunlinWorld2D.new())
	var frog = kind("frog")
	var pond = box_2d(Vector2(100, 0), Vector2(100, 100), Area2D.new())
	var area = add(DunlinArea2D.new(), {cost = 9, costs = {frog: 1}}, pond)
	var way = func(who): return length_of(world.find_route(who, Vector2.ZERO, Vector2(200, 0)))
	check(way.call(frog) < 201 and way.call(null) > 230)
	area.costs = {frog: INF}
	area.cost = 1
	world.step(DT)
	check(way.call(frog) > 230 and way.call(null) < 201)


func test_a_link_leads_over_a_wall_until_it_is_disabled():
	var world = add(DunlinWorld2D.new())
	box_2d(Vector2(100, 0), Vector2(20, 2000))
	var end = add(Marker2D.new(), {position = Vector2(130, 0)})
	var link = add(
		DunlinLink2D.new(), {position = Vector2(70, 0), end = end.get_path(), crossing = 2}
	)
	var agent = walker(Vector2.ZERO, {target_position = Vector2(200, 0)})
	same(until(world, agent.link_reached), [link, Vector2(130, 0)])
	run(world, 1)
	same(agent.get_status(), &"crossing")
	world.finish_link(agent.get_id())
	until(world, agent.arrived, 4)
	link.enabled = false
	world.step(DT)
	check(length_of(world.find_route(null, Vector2.ZERO, Vector2(200, 0))) > 2000)
	end.free()
	run(world, 0.2)
	same(errors.size(), 1)
	refused("its `end` must be")
