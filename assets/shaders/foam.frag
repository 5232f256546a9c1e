uniform sampler2D field;  // amount, team, and the normal's x and y
uniform vec3 team_colours[2];
uniform float pixel_m;

in vec2 place;
in vec2 metres;

out vec4 pixel;

const vec3 light = vec3(-0.36, 0.66, 0.66);

// Team A has round bubbles and team B diamonds, so that colour is not the only signal.
float bubbles(float team) {
  const float pitch = 0.62;
  vec2 at = metres / pitch;
  at.x += 0.5 * floor(at.y);
  vec3 dice = fract(dot(floor(at), vec2(0.7549, 0.5698)) * vec3(17.0, 29.0, 43.0));
  float radius = 0.08 + 0.2 * dice.z * dice.z;
  vec2 offset = fract(at) - 0.5 - (dice.xy - 0.5) * (0.8 - 2.0 * radius);
  float from_centre = mix(length(offset), 0.85 * (abs(offset.x) + abs(offset.y)), team);
  return clamp(1.0 - abs(from_centre - radius) * pitch / max(1.2 * pixel_m, 0.012), 0.0, 1.0);
}

void main() {
  vec4 cell = texture(field, place);
  float softness = max(fwidth(cell.r), 0.06);
  float opacity = smoothstep(0.5 - softness, 0.5 + softness, cell.r);

  vec2 tilt = cell.ba * 2.0 - 1.0;
  vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
  float lit = dot(normal, light);
  float shine = clamp((lit - 0.75) * 4.0, 0.0, 1.0);

  vec3 colour = mix(team_colours[0], team_colours[1], cell.g) * (0.52 + 0.42 * lit);
  pixel = vec4(mix(colour, vec3(1.0), 0.5 * shine * shine + 0.22 * bubbles(cell.g)), opacity);
}
