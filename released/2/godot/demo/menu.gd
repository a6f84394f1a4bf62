extends VBoxContainer
## Shows one demo at a time, under a button for each.

var shown: Node


func _ready() -> void:
	for title: String in ["Horde", "Guards", "Flock"]:
		var button := Button.new()
		button.text = title
		button.pressed.connect(show_demo.bind(title.to_lower()))
		add_child(button)
	show_demo.call_deferred("horde")


func show_demo(file: String) -> void:
	if shown:
		shown.free()
	shown = (load("res://demo/%s.tscn" % file) as PackedScene).instantiate()
	get_tree().root.add_child(shown)
