extends Node2D

@onready var agent: DunlinAgent2D = $DunlinAgent2D


func _ready() -> void:
	agent.arrived.connect(func() -> void: print("Here I am."))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed:
		agent.target_position = get_canvas_transform().affine_inverse() * click.position
