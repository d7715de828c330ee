import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { bounceOrigin } from '../../../rays/ray-hit.ts';
import { addProduct, brightness, fill, tint, vector } from './color.ts';
import { cosineDirection, reflect } from './directions.ts';
import { Emitters } from './emitters.ts';
import { NEARBY } from './job.ts';
import { LAMP_CLEARANCE, LampRay } from './lamp-ray.ts';
import { Lights, Source } from './lights.ts';
import type { ProbeReader } from './probe-reader.ts';
import type { Finish, SceneUpdate } from './scene-update.ts';
import { TracedSky } from './sky.ts';
import { Surface } from './surface.ts';
import { BOUNCING, SHADING, type TracedScene } from './traced-scene.ts';
import { random } from './random.ts';

const MOST_BOUNCES = 48;
/** The chance that a hit tries to end in a probe. The other paths wash out the errors that probes hand to each other. */
const TRUST = 0.85;
/** A path that carries less than this plays Russian roulette. */
const FAINT = 0.6;
/** For each ray of a path, this many leave the lamps. */
export const LAMP_RAYS = 1 / 4;
/** A shadow ray stops this share of its length short of an emitter. */
const SHORT_OF_EMITTER = 1e-4;

const [start, heading, through, light, way] = [vector(), vector(), vector(), vector(), vector()];

/**
 * A path tracer with next-event estimation, whose paths may end in probes. Each path brings all its bounces, so a
 * probe is right on average from its first turn, and no light has to creep from probe to probe.
 */
export class Paths {
  readonly suns = new Lights();
  readonly lamps = new Lights();
  readonly emitters: Emitters;
  readonly lampRay: LampRay;
  sky!: TracedSky;
  /** For the rays that are not a path's own. */
  readonly scout: Surface;

  /** Whether paths may end in probes, and whether their first hits ask for them. */
  readsProbes = true;
  asks = false;
  /** A material is a strong emitter if its emissive channels add up to this. */
  leastGlow = Infinity;
  /** Whether the last path went straight to the sky, and the part of its light that came straight from a strong emitter. */
  escaped = false;
  readonly emitted = vector();

  private readonly surface: Surface;

  constructor(
    private readonly scene: TracedScene,
    private readonly probes: ProbeReader,
  ) {
    this.emitters = new Emitters(scene);
    this.lampRay = new LampRay(scene, this.lamps);
    this.surface = new Surface(scene);
    this.scout = new Surface(scene);
  }

  apply(update: SceneUpdate): void {
    this.scene.apply(update);
    if (update.bodies.length) this.emitters.list();
    if (update.sky) this.sky = new TracedSky(update.sky);
    if (!update.lights) return;
    const sources = update.lights.map((record) => new Source(record));
    this.suns.all = sources.filter(({ isSun }) => isSun);
    this.lamps.all = sources.filter(({ isSun }) => !isSun);
  }

  /** Call it before the paths that start at a point. They mostly end within `reach` of it. */
  favour(point: Readonly<Vec3>, reach: number): void {
    for (const sources of [this.suns, this.lamps, this.emitters]) sources.favour(point, reach);
  }

  /**
   * The radiance that comes along a ray, less the shares of the other ways of sampling: one sample of the emitters,
   * `LAMP_RAYS`, and the sky's glare. Those go by the balance heuristic (Veach and Guibas, SIGGRAPH 1995), for which
   * `firstDensity` stands for that of the ray by solid angle.
   */
  trace(out: Vec3, origin: Readonly<Vec3>, direction: Readonly<Vec3>, firstDensity: number): Vec3 {
    const { surface } = this;
    const { hit } = surface;
    let density = firstDensity;
    fill(out, 0);
    fill(through, 1);
    vec3.copy(start, origin);
    vec3.copy(heading, direction);
    this.escaped = false;
    fill(this.emitted, 0);
    for (let bounce = 0; bounce < MOST_BOUNCES; bounce++) {
      if (!surface.stop(start, heading, BOUNCING, through)) {
        addProduct(out, through, this.sky.radiance(light, heading), 1);
        this.escaped = bounce === 0;
        break;
      }
      if (surface.isBack) break;
      if (brightness(surface.emission) > 0) {
        addProduct(out, through, surface.emission, density / (density + this.emitters.densityOf(surface, heading)));
        if (bounce === 0 && this.isStrong(surface.finish)) vec3.copy(this.emitted, out);
      }
      if (!(brightness(tint(through, surface.albedo, 1)) > 0)) break;
      const { point, normal } = hit;
      if (this.asks && bounce === 0) this.probes.want(point, normal, NEARBY);
      bounceOrigin(start, hit);
      // A mirror scatters the light of suns and lamps as a matt surface would, since paths would never find them in it.
      if (this.beam(this.suns, normal)) addProduct(out, through, light, 1 / Math.PI);
      if (this.beam(this.lamps, normal)) addProduct(out, through, light, this.shareOfLamp(density) / Math.PI);

      const mirrors = surface.finish.mirroring > 0 && random() < surface.finish.mirroring;
      if (this.readsProbes && !mirrors && random() < TRUST && this.probes.read(light, point, normal)) {
        addProduct(out, through, light, 1);
        break;
      }
      this.addSampled(out, through, start, normal);
      const survival = Math.max(through[0], through[1], through[2]) / FAINT;
      if (survival < 1) {
        if (random() >= survival) break;
        vec3.scale(through, through, 1 / survival);
      }
      if (mirrors) reflect(heading, normal);
      else cosineDirection(heading, normal, random(), random());
      density = Math.max(vec3.dot(heading, normal), 1e-9) / Math.PI;
    }
    return out;
  }

  /** Adds what the other ways of sampling bring to a surface that also casts one cosine-weighted ray. */
  addSampled(out: Vec3, albedo: Readonly<Vec3>, point: Readonly<Vec3>, normal: Readonly<Vec3>): void {
    const { emitters, sky, lampRay } = this;
    if (emitters.any && emitters.sample(point, random())) {
      const own = vec3.dot(emitters.direction, normal) / Math.PI;
      if (own > 0 && this.seesEmitter(point))
        addProduct(out, albedo, emitters.radiance, own / (own + emitters.density));
    }
    if (this.lamps.picker.total && random() < LAMP_RAYS) {
      for (lampRay.aim(random(), random()); lampRay.land(point);) {
        const own = vec3.dot(lampRay.direction, normal) / Math.PI;
        if (own > 0 && this.seesLanding(point))
          addProduct(out, albedo, lampRay.radiance, own / (own + LAMP_RAYS * lampRay.density));
      }
    }
    if (!sky.glares) return;
    sky.sampleGlare(light, way, random(), random());
    const cosine = vec3.dot(way, normal);
    if (cosine > 0 && this.scout.shade(light, point, way, Infinity, BOUNCING))
      addProduct(out, albedo, light, cosine / Math.PI);
  }

  /** Whether a lamp or a strong emitter is within a distance of a point. */
  isBesideSource(point: Readonly<Vec3>, distance: number): boolean {
    if (this.lamps.all.some(({ position }) => vec3.distance(position, point) < distance)) return true;
    return this.emitters.isNear(point, distance, (finish) => this.isStrong(finish));
  }

  isStrong({ unlit, emissive }: Finish): boolean {
    return !unlit && emissive[0] + emissive[1] + emissive[2] >= this.leastGlow;
  }

  /** Shades the last sample of the emitters. */
  seesEmitter(point: Readonly<Vec3>): boolean {
    const { radiance, direction, distance } = this.emitters;
    return this.scout.shade(radiance, point, direction, distance * (1 - SHORT_OF_EMITTER), BOUNCING);
  }

  /** Shades the last place where the lamps' ray landed. */
  seesLanding(point: Readonly<Vec3>): boolean {
    const { radiance, direction, distance } = this.lampRay;
    return this.scout.shade(radiance, point, direction, distance, BOUNCING);
  }

  /** Leaves in `light` the irradiance at `start` of one of the lights, with its shadow. */
  private beam(lights: Lights, normal: Readonly<Vec3>): boolean {
    if (!lights.choose(start, normal)) return false;
    const { isSun, shadows, position } = lights.all[lights.index];
    vec3.copy(light, lights.irradiance);
    if (!shadows) return true;
    const far = isSun ? Infinity : vec3.distance(position, start) - LAMP_CLEARANCE;
    return this.scout.shade(light, start, lights.toLight, far, SHADING);
  }

  /** The share of the chosen lamp's light on its hit that a path counts. The rays from the lamps count the rest. */
  private shareOfLamp(density: number): number {
    const { hit, travelled } = this.surface;
    const { index, toLight } = this.lamps;
    const cosine = vec3.dot(toLight, hit.normal);
    const facing = -vec3.dot(heading, hit.normal);
    return density / (density + LAMP_RAYS * this.lampRay.densityOf(index, hit.point, cosine, travelled, facing)) || 0;
  }
}
