// The shadow of a masked surface whose colour map has clear parts. From afar it is stippled by its coverage.
#extend "../lights/shadow-caster.wgsl"
#import "./minified.wgsl"

@fragment
fn cutOutShadow(in: Partial) {
  let seen = minified(in.uvs, in.opacity, in.alphaCutoff);
  let stopped = mix(presence(in.opacity * colorTexel(in.uvs).a, in.alphaCutoff), seen.covered, seen.far);
  // Where its plane meets the map's corner. It shifts the pattern for each leaf, so that layers add up.
  let layer = 150.0 * (in.position.z - dot(in.position.xy, vec2f(dpdx(in.position.z), dpdy(in.position.z))));
  let cell = vec2u(in.position.xy) % 3u;
  let rank = 3u * ((cell.x + cell.y) % 3u) + cell.x;
  // From one block of the pattern to the next, this finds the shades between ninths.
  let between = fract(dot(floor(in.position.xy / 3.0), vec2f(0.7548777, 0.5698403)));
  if (stopped < 0.001 + 0.998 * fract((f32(rank) + between) / 9.0 + layer)) {
    discard;
  }
}
