extends CharacterBody3D
## Physics moves it, at the velocity that its agent asks for. It turns red while it is on a trail.

const GRAVITY := 20.0

## The other end of its beat.
@export var post: Vector3

@onready var agent: DunlinAgent3D = $Agent
@onready var coat: StandardMaterial3D = ($Mesh as MeshInstance3D).material_override


func _ready() -> void:
	var beat := PackedVector3Array([post, global_position + Vector3.DOWN * agent.height_offset])
	agent.get_world().set_waypoints(agent.get_id(), beat, true)
	agent.velocity_computed.connect(walk)
	agent.noticed.connect(func(_other: DunlinAgent3D) -> void: coat.albedo_color = Color.TOMATO)
	agent.gave_up.connect(func() -> void: coat.albedo_color = Color.STEEL_BLUE)


func walk(wanted: Vector3) -> void:
	var fall := velocity.y - GRAVITY * get_physics_process_delta_time()
	velocity = Vector3(wanted.x, fall, wanted.z)
	move_and_slide()
