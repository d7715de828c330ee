// Thin-film interference, by Belcour and Barla, "A practical extension to microfacet theory for the modeling of varying
// iridescence", 2017, with Schlick's term at each interface as the extension has it.
#import "../../../raster/maps/extension-wgsl.ts#iridescence"

// The paper fits the eye's colour matching functions with four Gaussians: one for each of X, Y and Z, and a second for X.
const FILM_WAVELENGTHS = vec4f(594.9, 557.0, 452.8, 446.4);
const FILM_WEIGHTS = vec4f(0.8466, 1.0002, 1.0011, 0.1539);
// How fast the fringes of each fade, by the square of the path difference in nanometres.
const FILM_FADES = vec4f(1.7085e-7, 3.6733e-7, 2.6104e-7, 1.7877e-7);
const XYZ_TO_RGB = mat3x3f(3.24045, -0.96927, 0.05564, -1.53714, 1.87601, -0.20403, -0.49853, 0.04156, 1.05723);

// The colour of the fringe between two waves that are this many nanometres apart, and are shifted in phase.
fn fringe(difference: f32, shift: vec3f) -> vec3f {
  let lobes = FILM_WEIGHTS * cos(2.0 * PI * difference / FILM_WAVELENGTHS + shift.xyzx) * exp(-FILM_FADES * difference * difference);
  return XYZ_TO_RGB * vec3f(lobes.x + lobes.w, lobes.yz);
}

fn filmReflectance(under: vec3f, ior: f32, thickness: f32, cosine: f32) -> vec3f {
  let inside = sqrt(saturate(1.0 - (1.0 - cosine * cosine) / (ior * ior)));
  let step = (ior - 1.0) / (ior + 1.0);
  let top = mix(step * step, 1.0, schlickWeight(cosine));
  let underIor = vec3f(iorOf(under.r), iorOf(under.g), iorOf(under.b));
  let steps = (underIor - ior) / (underIor + ior);
  let bottom = mix(steps * steps, vec3f(1.0), schlickWeight(inside));
  // A wave turns over where it is reflected by something denser.
  let shift = select(vec3f(PI), vec3f(2.0 * PI), underIor < vec3f(ior));
  let difference = 2.0 * ior * thickness * inside;

  let round = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
  let returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round);
  let fringes = sqrt(round) * fringe(difference, shift) + round * fringe(2.0 * difference, 2.0 * shift);
  return saturate(top + returned + 2.0 * (returned - (1.0 - top)) * fringes);
}

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  let values = iridescenceValues();
  let thickness = mix(values.thinnestFilm, values.thickestFilm, extensionTexel(FILM_THICKNESS_MAP, false).g);
  if (values.iridescence == 0.0 || thickness == 0.0) {
    return;
  }
  let cosine = min(abs(dot(surface.normal, surface.toEye)), 1.0);
  let overDielectric = filmReflectance(dielectricF0, values.filmIor, thickness, cosine);
  let film = mix(overDielectric, filmReflectance(material.color, values.filmIor, thickness, cosine), material.metalness);
  // The film's term already follows the angle, so it stands for both ends of Schlick's.
  surface.f0 = mix(surface.f0, film, values.iridescence);
  surface.f90 = mix(surface.f90, film, values.iridescence);
  surface.dielectric = mix(surface.dielectric, vec2f(largest(overDielectric)), values.iridescence);
}
