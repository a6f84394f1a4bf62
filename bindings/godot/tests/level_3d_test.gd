extends "case.gd"
## 3D levels, against Godot's own physics.
@warning_ignore_start("untyped_declaration")


func random_point(height: float) -> Vector3:
	return Vector3(randf_range(-6, 6), height, randf_range(-6, 6))


func random_turn() -> Vector3:
	return Vector3(randf(), randf(), randf()) * TAU


func blocks() -> GridMap:
	var library = MeshLibrary.new()
	library.create_item(0)
	var size = Vector3(2, 1, 1)
	var lift = Transform3D(Basis(), Vector3(0, 0.2, 0.3))
	library.set_item_shapes(0, [make(BoxShape3D.new(), {size = size}), lift])
	library.set_item_mesh(0, make(BoxMesh.new(), {size = size}))
	library.set_item_mesh_transform(0, lift)
	return make(GridMap.new(), {mesh_library = library})


func random_level() -> void:
	var heights = range(81).map(func(_nth): return randf() * 0.3)
	var terrain = make(HeightMapShape3D.new(), {map_width = 9, map_depth = 9, map_data = heights})
	body_3d(terrain, {scale = Vector3.ONE * 2.2, rotation = Vector3(0, randf() * TAU, 0)})
	var cloud = range(12).map(func(_nth): return random_turn() / 3 - Vector3.ONE)
	var wedge = PrismMesh.new().create_trimesh_shape()
	for shape in [BoxShape3D.new(), make(ConvexPolygonShape3D.new(), {points = cloud}), wedge]:
		body_3d(shape, {position = random_point(1), rotation = random_turn()})
	add(
		CSGBox3D.new(), {use_collision = true, position = random_point(1), rotation = random_turn()}
	)
	var grid = add(blocks(), {rotation = Vector3(0, randf(), 0)})
	for nth in 3:
		grid.set_cell_item(Vector3i(random_point(0) / 2), 0, randi() % 24)


func physics_ray(from: Vector3, to: Vector3) -> Vector3:
	var space = get_viewport().world_3d.direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to)).get("position", to)


func test_rays_stop_where_physics_stops_them_and_feet_are_on_the_surface():
	for number in seeds(6):
		seed(number)
		random_level()
		var world = add(DunlinWorld3D.new(), {auto_step = false})
		for frame in 3:
			await get_tree().physics_frame
		for ray in 200:
			var from = random_point(9)
			var to = random_point(-3)
			near(world.sweep(from, to, 0, -1).get("position", to), physics_ray(from, to), 0.02)
		var agent = walker(Vector3(-7, 0.3, 0), {target_position = Vector3(7, 0.3, 0)})
		run(world, 14)
		var feet = agent.get_parent().position
		near(feet * Vector3(1, 0, 1), Vector3(7, 0, 0), 2)
		near(feet, physics_ray(feet + Vector3.UP * 0.6, feet + Vector3.DOWN), 0.15)
		clear()


func test_round_shapes_are_as_large_as_physics_has_them():
	var shapes = [SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new()]
	for nth in 3:
		body_3d(shapes[nth], {position = Vector3(5 * nth, 0, 0), rotation = Vector3(nth, 1, 0)})
	box_3d(Vector3(0, -9, 0), Vector3(3, 1, 3))
	var world = add(DunlinWorld3D.new())
	for frame in 2:
		await get_tree().physics_frame
	for ray in 300:
		var middle = Vector3(5 * (ray % 3), 0, 0)
		var from = middle + Basis.from_euler(random_turn()) * Vector3(2, 0, 0)
		near(world.sweep(from, middle, 0, -1).position, physics_ray(from, middle), 0.06)


func test_meshes_are_ground_but_not_those_of_characters():
	var world = add(DunlinWorld3D.new(), {level_source = 1})
	add(MeshInstance3D.new(), {mesh = make(PlaneMesh.new(), {size = Vector2(12, 8)})})
	add(blocks(), {position = Vector3(-1, -0.5, -1)}).set_cell_item(Vector3i.ZERO, 0)
	var hero = add(MeshInstance3D.new(), {mesh = CapsuleMesh.new(), position = Vector3(-4, 1, 0)})
	var settings = {height_offset = 1, turns_parent = true, target_position = Vector3(4, 0, 0)}
	var agent = add(DunlinAgent3D.new(), settings, hero)
	check(length_of(world.find_route(null, Vector3(-4, 0, 0), Vector3(4, 0, 0))) > 8.05)
	until(world, agent.arrived)
	near(hero.position, Vector3(4, 1, 0), 0.1)
	near(-hero.basis.z, world.get_heading(agent.get_id()), 0.001)
	near(world.find_nearest_place(null, Vector3(-4, 0, 0), 1), Vector3(-4, 0, 0), 0.01)
	var crowd = make(MultiMesh.new(), {transform_format = MultiMesh.TRANSFORM_3D})
	world.fill_multimesh(crowd, null)
	near(Vector3(crowd.buffer[3], crowd.buffer[7], crowd.buffer[11]), Vector3(4, 0, 0), 0.1)
	near(Vector3(crowd.buffer[2], crowd.buffer[6], crowd.buffer[10]), hero.basis.z, 0.001)


func test_a_navigation_mesh_that_godot_baked_is_walked():
	var region = add(
		NavigationRegion3D.new(),
		{navigation_mesh = NavigationMesh.new(), position = Vector3(50, 0, 0)}
	)
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	box_3d(Vector3(50, -0.5, 0), Vector3(16, 1, 16)).reparent(region)
	box_3d(Vector3(50, 1, 0), Vector3(1, 2, 8)).reparent(region)
	region.bake_navigation_mesh(false)
	var world = add(DunlinWorld3D.new(), {level_source = 2})
	var agent = walker(Vector3(45, 0, 0), {target_position = Vector3(55, 0, 0)})
	until(world, agent.arrived)
	near(agent.get_parent().position, Vector3(55, 0, 0), 0.6)
	check(world.get_ticks() * DT > 13.0 / 2, "it went through the wall")


func test_a_bridge_is_built_carries_and_falls():
	var world = add(DunlinWorld3D.new())
	box_3d(Vector3(-4, -0.5, 0), Vector3(4, 1, 4))
	box_3d(Vector3(4, -0.5, 0), Vector3(4, 1, 4))
	box_3d(Vector3(0, -6.5, 0), Vector3(4, 1, 9))
	var agent = walker(Vector3(-4, 0, 0), {target_position = Vector3(4, 0, 0)})
	until(world, agent.unreachable)
	var bridge = box_3d(Vector3(0, -0.5, 0), Vector3(4, 1, 3))
	world.update_level(bridge)
	until(world, agent.arrived)
	agent.target_position = Vector3(0, 0, 0.5)
	until(world, agent.arrived)
	for tick in 10:
		bridge.position.z += 0.1
		bridge.rotation.y += PI / 20
		world.update_level(bridge)
		world.step(DT)
	near(agent.get_parent().position, Vector3(0.5, 0, 1), 0.15)
	bridge.free()
	world.update_level(null)
	until(world, agent.landed)
	near(agent.get_parent().position, Vector3(0.5, -6, 1), 0.3)
	world.throw(agent.get_id(), Vector3.UP * 4)
	same(agent.get_status(), &"falling")


func test_obstacles_block_and_ground_follows_its_settings():
	var world = add(DunlinWorld3D.new())
	box_3d(Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	var gate = box_3d(Vector3(0, 1, 0), Vector3(0.5, 2, 6))
	var obstacle = add(DunlinObstacle3D.new(), {}, gate)
	box_3d(Vector3(5, 0.4, 0), Vector3(2, 0.8, 4))
	var end = func(): return world.find_route(null, Vector3(-4, 0, 0), Vector3(5, 0.8, 0))[-1].x
	check(end.call() < -0.7)
	obstacle.enabled = false
	world.step(DT)
	check(end.call() > 3 and end.call() < 4)
	world.ground_climb = 1
	world.update_level(gate)
	check(end.call() > 4.99)


func test_saved_ground_is_brought_up_to_date():
	box_3d(Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	var wall = box_3d(Vector3(0, 1, 0), Vector3(0.5, 2, 6))
	FileAccess.open("res://ground.bin", FileAccess.WRITE).store_buffer(
		add(DunlinWorld3D.new()).save_ground()
	)
	var crosses = func(settings):
		var world = add(DunlinWorld3D.new(), settings.merged({ground_file = "res://ground.bin"}))
		return world.find_route(null, Vector3(-4, 0, 0), Vector3(4, 0, 0))[-1].x > 3
	check(not crosses.call({}))
	wall.free()
	check(not crosses.call({level_source = 3}))
	check(crosses.call({}))
	DirAccess.remove_absolute("res://ground.bin")


func test_a_file_loses_the_pieces_beyond_a_gap_that_no_node_has():
	box_3d(Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	var crate = box_3d(Vector3(0, 9, 0), Vector3.ONE)
	var wall = box_3d(Vector3(0, 1, 0), Vector3(0.5, 2, 6))
	var crosses = func(it):
		return it.find_route(null, Vector3(-4, 0, 0), Vector3(4, 0, 0))[-1].x > 3
	var world = add(DunlinWorld3D.new())
	world.step(DT)
	crate.free()
	world.update_level(null)
	var state = world.save_state()
	FileAccess.open("res://ground.bin", FileAccess.WRITE).store_buffer(world.save_ground())
	wall.free()
	var later = add(DunlinWorld3D.new(), {ground_file = "res://ground.bin"})
	check(crosses.call(later))
	check(later.load_state(state) and crosses.call(later))
	var of_file = add(DunlinWorld3D.new(), {ground_file = "res://ground.bin", level_source = 3})
	check(of_file.load_state(state) and not crosses.call(of_file))
	near(of_file.find_nearest_place(null, Vector3(-4, 1, 0), 2), Vector3(-4, 0, 0), 0.01)
	DirAccess.remove_absolute("res://ground.bin")


func test_a_new_shape_takes_the_piece_of_one_that_has_gone():
	box_3d(Vector3(0, -0.5, 0), Vector3(12, 1, 4))
	var world = add(DunlinWorld3D.new())
	var sizes = []
	for nth in 4:
		var wall = box_3d(Vector3(0, 1, 0), Vector3(0.5, 2, 6))
		world.update_level(wall)
		check(world.find_route(null, Vector3(-4, 0, 0), Vector3(4, 0, 0))[-1].x < 0)
		wall.free()
		world.update_level(null)
		sizes.append(world.save_ground().size())
	same(sizes[3], sizes[0])


func test_what_cannot_be_ground_is_named():
	body_3d(WorldBoundaryShape3D.new(), {name = "Floor"})
	add(DunlinWorld3D.new()).step(DT)
	check("nothing to walk on" in errors[-1])
	refused("Floor: a WorldBoundaryShape3D has no faces")
