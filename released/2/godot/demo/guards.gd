extends Node3D
## Guards walk their beats on two floors, and a thief goes round and round past them.

@onready var world: DunlinWorld3D = $World
@onready var thief: DunlinAgent3D = $Thief/Agent


func _ready() -> void:
	var round_trip := [
		Vector3(8, 3, -7), Vector3(10, 0, 7), Vector3(-12, 0, 7), Vector3(-11, 0, -7)
	]
	world.set_waypoints(thief.get_id(), round_trip, true)
