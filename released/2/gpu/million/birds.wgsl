// Each instance is a pose, and a triangle that points along its heading.

override world_width: f32;
override world_height: f32;
override red: f32;
override green: f32;
override blue: f32;

struct Corner {
    @builtin(position) place: vec4f,
    @location(0) light: f32,
}

@vertex
fn corner(@builtin(vertex_index) nth: u32, @location(0) position: vec2f, @location(1) heading: vec2f) -> Corner {
    let shape = array(vec2f(1.8, 0.0), vec2f(-1.0, 0.9), vec2f(-1.0, -0.9))[nth];
    let point = position + heading * shape.x + vec2f(-heading.y, heading.x) * shape.y;
    // Lit from one side, so that the way a flock flies can be seen from afar.
    return Corner(vec4f(point / vec2f(world_width, world_height) * 2.0 - 1.0, 0.0, 1.0), 0.55 + 0.4 * heading.y);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4f(vec3f(red, green, blue) * corner.light, 1.0);
}
