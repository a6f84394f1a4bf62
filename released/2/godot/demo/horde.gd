extends Node2D
## Zombies without nodes chase a survivor, who goes where you click. A door opens and shuts.

@export var zombie: DunlinKind
@export var count: int = 1500

@onready var world: DunlinWorld2D = $World
@onready var survivor: DunlinAgent2D = $Survivor/DunlinAgent2D
@onready var zombies: MultiMeshInstance2D = $Zombies
@onready var door: CollisionShape2D = $Door/Shape


func _ready() -> void:
	zombies.multimesh.mesh = dart()
	var horde := world.spawn_many(zombie, Rect2(20, 20, 420, 608), count)
	world.set_goal(horde, survivor.get_id())
	world.stepped.connect(world.fill_multimesh.bind(zombies.multimesh, zombie))


func _draw() -> void:
	for wall: CollisionPolygon2D in $Walls.get_children():
		draw_colored_polygon(wall.polygon, Color.SLATE_GRAY)


func swing_door() -> void:
	door.disabled = not door.disabled
	($Door/Picture as Polygon2D).visible = not door.disabled


func dart() -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array([Vector2(4, 0), Vector2(-3, 3), Vector2(-3, -3)])
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
