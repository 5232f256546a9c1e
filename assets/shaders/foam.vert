// One rectangle, from no vertex data. Each is given as two opposite corners.
uniform vec4 on_screen;  // in clip space
uniform vec4 in_field;   // from 0 to 1
uniform vec4 in_world;

out vec2 place;
out vec2 metres;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place = mix(in_field.xy, in_field.zw, corner);
  metres = mix(in_world.xy, in_world.zw, corner);
  gl_Position = vec4(mix(on_screen.xy, on_screen.zw, corner), 0.0, 1.0);
}
