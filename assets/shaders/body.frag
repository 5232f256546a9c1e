// Outlines and smooth edges without multisampling, which is slow on a software driver.

in float depth;       // 0 on the rim, 1 in the middle
flat in vec4 colour;  // its alpha is that of the inside

uniform float outline_pixels;

out vec4 pixel;

void main() {
  float pixels_from_rim = depth / max(length(vec2(dFdx(depth), dFdy(depth))), 1e-6);
  float coverage = clamp(pixels_from_rim, 0.0, 1.0);
  float inside = clamp(pixels_from_rim - outline_pixels, 0.0, 1.0);
  pixel = vec4(colour.rgb, coverage * mix(1.0, colour.a, inside));
}
