extends "case.gd"
## Tile worlds, against the neighbors that Godot gives each cell.
@warning_ignore_start("untyped_declaration")

const HEXAGON := TileSet.TILE_SHAPE_HEXAGON


func room(cells: Rect2i, settings := {}) -> TileMapLayer:
	var layer = add(TileMapLayer.new(), {tile_set = tile_set(settings), position = Vector2(7, 300)})
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	return layer


func piece(layer: TileMapLayer, cell: Vector2i, settings := {}) -> DunlinTileAgent:
	var parent = add(Node2D.new(), {position = layer.to_global(layer.map_to_local(cell))})
	return add(DunlinTileAgent.new(), settings, parent)


func test_routes_are_the_shortest_on_every_grid():
	var grids = [
		{},
		{tile_shape = TileSet.TILE_SHAPE_ISOMETRIC, tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN}
	]
	for nth in 4:
		grids.append({tile_shape = HEXAGON, tile_layout = nth % 2, tile_offset_axis = nth >> 1})
	for number in seeds(30):
		seed(number)
		var start = Vector2i(randi_range(-9, 9), randi_range(-9, 9))
		var layer = room(Rect2i(start, Vector2i(9, 9)), grids[number % 6])
		for cell in layer.get_used_cells():
			if cell != start and randf() < 0.2:
				layer.set_cell(cell, 0, Vector2i(1, 0))
		var world = add(DunlinTileWorld.new(), {moves = 2})
		var steps = {start: 1}
		var open = [start]
		for cell in open:
			for next in layer.get_surrounding_cells(cell):
				if next not in steps and layer.get_cell_atlas_coords(next) == Vector2i.ZERO:
					steps[next] = steps[cell] + 1
					open.append(next)
		for cell in layer.get_used_cells_by_id(0, Vector2i.ZERO):
			same(world.find_route(start, cell).size(), steps.get(cell, 0))
		clear()


func test_a_piece_glides_round_mud_to_its_cell():
	var layer = room(Rect2i(-5, -3, 10, 3))
	for y in [-3, -2]:
		layer.set_cell(Vector2i(0, y), 0, Vector2i(3, 0))
	var world = add(DunlinTileWorld.new(), {debug = 2})
	var agent = piece(layer, Vector2i(-5, -3), {target_position = Vector2i(4, -3)})
	var parent = agent.get_parent()
	var cells = []
	for tick in 120:
		var before = parent.position
		await get_tree().physics_frame
		near(parent.position, before, 32 * sqrt(2) * 8 / 60 + 0.01)
		cells.append(world.get_agent_position(agent.get_id()))
	check(Vector2i(0, -1) in cells)
	same(parent.position, layer.to_global(layer.map_to_local(Vector2i(4, -3))))


func test_the_game_plays_the_turns_and_a_hound_catches_the_player():
	var layer = room(Rect2i(2, 2, 9, 3))
	var world = add(DunlinTileWorld.new(), {auto_step = false})
	var player = piece(layer, Vector2i(10, 3), {mode = DunlinTileAgent.FOLLOW_PARENT})
	var hound = piece(layer, Vector2i(2, 3), {target = player, team = 1})
	for tick in 20:
		await get_tree().physics_frame
	same(world.get_ticks(), 0)
	same(world.get_reachable_cells(hound.get_id(), 1).size(), 6)
	check(Vector2i(5, 3) in world.get_visible_cells(hound.get_id()))
	same(world.reveal(1).get_pixelv(Vector2i(3, 3) - world.get_region().position), Color.WHITE)
	player.get_parent().position.x -= 32
	same(until(world, hound.caught), [player])
	same(world.get_agent_position(player.get_id()), Vector2i(9, 3))
	world.impulse(hound.get_id(), Vector2i.LEFT, 2)
	same(world.get_agent_position(hound.get_id()).x, 6)


func test_cells_change_and_points_of_kinds_are_cells():
	var layer = room(Rect2i(-7, 5, 5, 1))
	var world = add(DunlinTileWorld.new())
	var is_open = func(): return not world.find_route(Vector2i(-7, 5), Vector2i(-3, 5)).is_empty()
	world.set_cost(Vector2i(-5, 5), 0)
	check(not is_open.call())
	world.update_level(null)
	check(is_open.call())
	world.set_toll(Vector2i(-6, 5), Vector2i(-5, 5), -1)
	check(not is_open.call())
	world.set_toll(Vector2i(-6, 5), Vector2i(-5, 5), 0)
	var id = world.spawn(kind("rat", {}, {chase = {target = Vector2i(-4, 5)}}), Vector2i(-7, 5))
	world.set_open_to(Vector2i(-5, 5), 1)
	run(world, 0.3)
	check(world.get_agent_position(id).x < -5)
	world.set_team(id, 1)
	run(world, 0.3)
	same(world.get_agent_position(id), Vector2i(-4, 5))
	layer.set_cell(Vector2i(9, 9), 0, Vector2i.ZERO)
	check(not world.update_level(null))
	refused("cannot grow")


func test_a_world_without_a_grid_says_so_once():
	room(Rect2i(0, 0, 3, 3), {tile_shape = TileSet.TILE_SHAPE_ISOMETRIC})
	add(DunlinTileWorld.new())
	for tick in 3:
		await get_tree().physics_frame
	same(errors.size(), 1)
	refused("needs a diamond")
