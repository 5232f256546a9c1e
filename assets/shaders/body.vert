layout(location = 0) in vec2 position;  // in window units, y down
layout(location = 1) in float vertex_depth;
layout(location = 2) in vec4 vertex_colour;

uniform vec2 window_size;

out float depth;
flat out vec4 colour;

void main() {
  depth = vertex_depth;
  colour = vertex_colour;
  gl_Position = vec4((position / window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
