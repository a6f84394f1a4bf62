// Forward and sideways, in radii.
BETWEEN vec2 local;
flat BETWEEN vec4 tint;
// The radius in pixels, and the first corner of the glyph.
flat BETWEEN float size;
flat BETWEEN int first;

// Smaller agents are dots.
const float LEAST_GLYPH = 1.6;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 heading;
layout(location = 2) in vec3 wing;
layout(location = 3) in vec2 radius_and_glyph;
layout(location = 4) in vec4 color;

// In points.
uniform float least_radius;

// As long as it looks, where 1 is not shortened.
vec2 on_screen(vec3 direction, vec4 clip) {
    vec4 turned = matrix * vec4(direction, 0.0);
    return (turned.xy - clip.xy * turned.w / clip.w) * pixels / (2.0 * scale);
}

void main() {
    float radius = radius_and_glyph.x;
    vec4 clip = project(position, radius * 1.5, 0.005);
    size = max(radius * scale / clip.w, least_radius * point / sqrt(max(clip.w, 1.0)));
    vec2 ahead = on_screen(heading, clip);
    vec2 along = length(ahead) > 1e-4 ? normalize(ahead) : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);
    // One that faces the viewer or shows its edge must not vanish.
    ahead = along * clamp(length(ahead), 0.6, 1.0);
    if (wing != vec3(0.0)) {
        vec2 seen = on_screen(wing, clip);
        float breadth = dot(seen, across);
        across = along * dot(seen, along) + across * (breadth < 0.0 ? min(breadth, -0.3) : max(breadth, 0.3));
        across *= 1.4;
    }
    local = (vec2(gl_VertexID / 2, gl_VertexID % 2) * 2.0 - 1.0) * (size < LEAST_GLYPH ? 1.0 + 0.5 / size : 1.5 + 1.0 / size);
    clip.xy += (ahead * local.x + across * local.y) * size * 2.0 / pixels * clip.w;
    gl_Position = clip;
    // Far agents are dimmer.
    tint = vec4(color.rgb * clamp(2.5 - 1.5 * clip.w, 0.55, 1.0), color.a);
    first = int(radius_and_glyph.y) * CORNERS;
}
#else
uniform vec2 corners[GLYPHS * CORNERS];
out vec4 result;

// Negative inside.
float distance_to_glyph() {
    float nearest = 1e9;
    bool is_inside = false;
    vec2 from = corners[first + CORNERS - 1];
    for (int nth = 0; nth < CORNERS; nth++) {
        vec2 to = corners[first + nth], side = to - from, offset = local - from;
        vec2 gap = offset - side * clamp(dot(offset, side) / max(dot(side, side), 1e-9), 0.0, 1.0);
        nearest = min(nearest, dot(gap, gap));
        bool is_left = side.x * offset.y > side.y * offset.x;
        if ((from.y > local.y) != (to.y > local.y) && is_left == (side.y > 0.0)) is_inside = !is_inside;
        from = to;
    }
    return is_inside ? -sqrt(nearest) : sqrt(nearest);
}

void main() {
    float gap = size < LEAST_GLYPH ? length(local) - 0.85 : distance_to_glyph();
    float cover = clamp(0.5 - gap * size, 0.0, 1.0);
    if (cover < 0.05) discard;
    result = vec4(tint.rgb, 1.0) * tint.a * cover * opacity;
}
#endif
