// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#animations
import type { GLTF } from '@gltf-transform/core';
import { messageOf } from '../../core/errors.ts';
import type { Clip, Track } from '../../world/rig.ts';
import type { GltfFeature } from './feature.ts';
import { firstNonFinite } from './geometry/accessor.ts';
import type { GeometryPlan } from './geometry/plan.ts';
import type { Hierarchy } from './hierarchy.ts';
import { label, lookUp, targetCount, type Gltf } from './json.ts';

const SIZES = { translation: 3, rotation: 4, scale: 3 };
const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

/** A track whose `input` and `output` are still indices into `GeometryPlan.accessors`. */
type PlannedTrack = Omit<Track, 'times' | 'values'> & { input: number; output: number };

export const feature: GltfFeature = ({ json, hierarchy, geometry, poses }) => {
  const plan = new AnimationPlan(json, hierarchy, geometry);
  for (const node of plan.morphed) poses[node].morphs = true;
  return (model, accessors) => (model.clips = plan.read(accessors, model.warnings));
};

/** A file's animations. A channel that cannot be played is left out with a warning, since the rest can still be shown. */
class AnimationPlan {
  readonly #planned: PlannedTrack[][];
  readonly #problems = new Map<number, string>();

  constructor(
    private readonly json: Gltf,
    private readonly hierarchy: Hierarchy,
    private readonly geometry: GeometryPlan,
  ) {
    this.#planned = (json.animations ?? []).map(({ channels = [], samplers }, index) =>
      channels.flatMap((channel) => this.#attempt(index, () => this.#planChannel(channel, samplers))),
    );
  }

  /** The nodes whose morph weights some animation sets. */
  get morphed(): Set<number> {
    return new Set(this.#planned.flat().flatMap(({ node, path }) => (path === 'weights' ? node : [])));
  }

  read(accessors: readonly Float32Array[], warnings: string[]): Clip[] {
    const taken = new Set<string>();
    const clips = this.#planned.map((planned, index): Clip => {
      let name = String(this.json.animations?.[index].name ?? '').trim() || `animation_${index}`;
      while (taken.has(name)) name += `_${index}`;
      taken.add(name);
      const tracks = planned.flatMap(({ input, output, ...track }) =>
        this.#attempt(index, () => [checked({ ...track, times: accessors[input], values: accessors[output] })]),
      );
      return { name, tracks, duration: tracks.reduce((most, { times }) => Math.max(most, times.at(-1) ?? 0), 0) };
    });
    for (const [index, cause] of [...this.#problems].slice(0, 5))
      warnings.push(`${label('animation', index, clips[index].name)} plays without a channel, since ${cause}`);
    return clips;
  }

  #attempt<T>(animation: number, work: () => T[]): T[] {
    try {
      return work();
    } catch (error) {
      this.#problems.set(animation, messageOf(error));
      return [];
    }
  }

  #planChannel({ sampler, target }: GLTF.IAnimationChannel, samplers: GLTF.IAnimationSampler[]): PlannedTrack[] {
    const { json, geometry } = this;
    const { path } = target;
    // An extension's channel has no node.
    if (target.node === undefined) return [];
    const { mesh } = lookUp(json.nodes, target.node, 'node');
    const { input, output, interpolation = 'LINEAR' } = lookUp(samplers, sampler, 'sampler');
    if (!INTERPOLATIONS.includes(interpolation)) throw new Error(`it has the unknown interpolation ${interpolation}`);
    if (path !== 'weights' && !Object.hasOwn(SIZES, path)) throw new Error(`it has the unknown path ${path}`);
    const size = path === 'weights' ? targetCount(json.meshes?.[mesh ?? -1]) : SIZES[path];
    if (!size) return [];
    const keys = { input: geometry.addAccessor(input), output: geometry.addAccessor(output) };
    return this.hierarchy.placesOf(target.node).map((node) => ({ node, path, interpolation, size, ...keys }));
  }
}

function checked(track: Track): Track {
  const { times, values, size, interpolation } = track;
  const needed = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (!times.length) throw new Error('it has no keys');
  if (values.length !== needed) throw new Error(`it has ${values.length} numbers where its keys need ${needed}`);
  if (firstNonFinite(times) >= 0 || firstNonFinite(values) >= 0) throw new Error('a key is not a finite number');
  if (times.some((time, i) => time < times[i - 1])) throw new Error('its times are not in order');
  return track;
}
