// Draws the picture as a beam would: each line is a bell-shaped stripe that widens as it brightens.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

const DOTS = 560.0;
const LINES = 192.0;
// The standard deviation of the beam, in lines.
const DIM_WIDTH = 0.21;
const BRIGHT_WIDTH = 0.31;

struct Vertex {
    @builtin(position) position: vec4f,
    // From 0 at the picture's top left to 1 at its bottom right.
    @location(0) place: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Vertex {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Vertex(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

// The light that one line gives at a place. Squaring approximates the tube's gamma.
fn beam(place: vec2f, line: f32, blur: f32) -> vec3f {
    let centre = vec2f(place.x, (line + 0.5) / LINES);
    let spread = vec2f(0.4 / DOTS, 0.0);
    let left = textureSampleLevel(picture, smoothly, centre - spread, 0.0).rgb;
    let right = textureSampleLevel(picture, smoothly, centre + spread, 0.0).rgb;
    let light = (left * left + right * right) / 2.0;

    let width = mix(vec3f(DIM_WIDTH), vec3f(BRIGHT_WIDTH), sqrt(light));
    let variance = width * width + blur * blur;
    let distance = (place.y - centre.y) * LINES;
    return light * exp(-distance * distance / (2.0 * variance)) * inverseSqrt(6.283 * variance);
}

@fragment
fn colour(vertex: Vertex) -> @location(0) vec4f {
    let pixels_per_line = 1.0 / (fwidth(vertex.place.y) * LINES);
    // Lines only two or three pixels apart would beat against the pixels, so they are softened.
    let blur = 0.3 * (1.0 - smoothstep(1.5, 3.2, pixels_per_line));
    let above = floor(vertex.place.y * LINES - 0.5);
    var light = beam(vertex.place, above, blur) + beam(vertex.place, above + 1.0, blur);

    // Stripes of red, green and blue phosphor. They are faint in a small picture, where they would be too coarse.
    let depth = mix(0.06, 0.3, smoothstep(2.0, 5.0, pixels_per_line));
    let is_lit = vec3u(u32(vertex.position.x) % 3u) == vec3u(0u, 1u, 2u);
    light *= select(vec3f(1.0 - depth / 2.0), vec3f(1.0 + depth), is_lit);

    let from_centre = vertex.place - 0.5;
    light *= 1.0 - 0.35 * dot(from_centre, from_centre);
    return vec4f(sqrt(light), 1.0);
}
