extends Node3D
## Birds without nodes, of a kind that is made in code.

const SKY := AABB(Vector3(-45, -20, -25), Vector3(90, 40, 50))

@export var count: int = 4000

@onready var world: DunlinWorld3D = $World
@onready var birds: MultiMeshInstance3D = $Birds


func _ready() -> void:
	var behaviors := [
		DunlinBehavior.create("separation", {weight = 2}),
		DunlinBehavior.create("alignment", {}),
		DunlinBehavior.create("cohesion", {weight = 0.6}),
		DunlinBehavior.create("wander", {weight = 0.3}),
		DunlinBehavior.create("contain", {min = SKY.position, max = SKY.end, priority = 1}),
	]
	var settings := {radius = 0.3, min_speed = 5, max_speed = 9, view_range = 4, view_angle = 270}
	world.spawn_many(DunlinKind.create("bird", settings, behaviors), SKY, count)
	birds.multimesh.mesh = wings()
	world.stepped.connect(world.fill_multimesh.bind(birds.multimesh, "bird"))


func wings() -> ArrayMesh:
	var beak := Vector3(0, 0, -0.4)
	var tail := Vector3(0, -0.15, 0.15)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
		[beak, tail, Vector3(-0.4, 0.1, 0.3), beak, Vector3(0.4, 0.1, 0.3), tail]
	)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
