// The functions of tracer.wgsl, over the scene's own surfaces.
#import "../tracer.wgsl"
#import "./meshes.wgsl"
#import "./shapes.wgsl"

// Whether any body's triangles are walked.
override LISTED_MESHES = true;
// Whether any glass dims or tints the sunlight.
override BOUNCES_TINTED = true;
// A ray through meshes costs several times as much as a shadow map, but only a ray is tinted.
override SUNS_MAPPED = LISTED_MESHES && !BOUNCES_TINTED;

fn traceBounce(origin: vec3f, direction: vec3f, random: f32) -> Bounce {
  let listed = listedAlong(origin, direction) & bodyList.gi;
  let nearest = hitShapes(listed & bodyList.shapes, origin, direction, BOUNCE_MISS, false);
  var face = ShapeFace();
  var material = Material();
  var bounce = Bounce();
  bounce.distance = nearest.distance;
  bounce.passed = vec3f(1.0);
  if (nearest.shape >= 0) {
    face = shapeFace(nearest, origin, direction);
    material = plainMaterial(face.instance);
    bounce.margin = 1e-6 * face.away;
    bounce.shading = face.normal;
  }
  if (LISTED_MESHES) {
    let walked = passLayers(listed & ~bodyList.shapes, origin, direction, nearest.distance, TRACE_GI, false, random);
    let hit = walked.hit;
    bounce.passed = walked.passed;
    if (hit.instance != NO_INSTANCE) {
      face = ShapeFace(hit.instance, hit.front, facetAt(hit), 0.0);
      material = hitMaterial(hit);
      bounce.distance = hit.distance;
      bounce.margin = marginAt(hit);
      if (SHADED_HITS) {
        bounce.shading = surfaceAt(hit).normal;
      }
    }
  }
  let flags = tracedInstances[face.instance].flags;
  let factors = tracedMaterial(face.instance);
  let lit = !isUnlit(factors);
  let twoSided = (flags & TRACED_DOUBLE_SIDED) != 0u;
  // Light gets into a see-through solid, so its inside is no sign of being buried.
  bounce.side = select(select(BOUNCE_BACK, BOUNCE_REVERSE, twoSided | ((flags & TRACE_OPAQUE) == 0u)), BOUNCE_FRONT, face.front);
  bounce.normal = face.normal;
  bounce.margin += 1e-6 * (bounce.distance + dot(abs(origin), vec3f(1.0)));
  let gloss = meanGloss(factors) * (1.0 - material.metalness);
  bounce.albedo = saturate(material.color + (1.0 - material.color) * gloss) * f32(lit);
  bounce.emission = select(material.color, material.emissive, lit) * f32(face.front | twoSided);
  bounce.glow = dot(factors.emissive, vec3f(f32(lit)));
  bounce.color = material.color * f32(lit);
  bounce.metalness = material.metalness * f32(lit);
  bounce.roughness = material.roughness;
  bounce.dielectric = vec2f(factors.reflectance, 1.0) * factors.specular * f32(lit);
  if (SHADED_HITS) {
    bounce.coat = unpack2x16unorm(tracedInstances[face.instance].coat) * f32(lit);
    bounce.transmission = material.transmission * f32(meetsGlass);
    bounce.reflectance = factors.reflectance;
    bounce.isSolid = (flags & TRACED_SOLID) != 0u;
    bounce.absorption = tracedInstances[face.instance].absorption;
  }
  return bounce;
}

fn traceShadow(origin: vec3f, direction: vec3f, far: f32, fromArea: bool) -> vec3f {
  let between = listedAlong(origin, direction) & listedAhead(origin + direction * min(far, 1e18), direction <= vec3f(0.0));
  let listed = between & select(bodyList.shadows, bodyList.gi, fromArea);
  let open = hitShapes(listed & bodyList.shapes, origin, direction, min(far, BOUNCE_MISS), true).shape < 0;
  if (!LISTED_MESHES) {
    return vec3f(f32(open));
  }
  let meshes = select(vec4u(0u), listed & ~bodyList.shapes, open);
  let walked = passLayers(meshes, origin, direction, far, select(TRACE_SHADOWS, TRACE_GI, fromArea), true, 0.0);
  return walked.passed * f32(open & (walked.hit.instance == NO_INSTANCE));
}

fn traceClearance(position: vec3f) -> f32 {
  return 0.0;
}
