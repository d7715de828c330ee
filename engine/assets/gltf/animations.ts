// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#animations
import type { GLTF } from '@gltf-transform/core';
import { messageOf } from '../../core/errors.ts';
import type { Clip, Track } from '../../world/rig.ts';
import type { ChannelTarget, GltfFeature, GltfFile } from './feature.ts';
import { firstNonFinite } from './geometry/accessor.ts';
import { label, lookUp, targetCount } from './json.ts';
import { uniqueNames } from './unique-names.ts';

const SIZES = { translation: 3, rotation: 4, scale: 3 };
const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

/** A track whose `input` and `output` are still indices into `GeometryPlan.accessors`. */
type PlannedTrack = ChannelTarget & Pick<Track, 'interpolation'> & { input: number; output: number };

export const feature: GltfFeature = (file) => {
  const plan = new AnimationPlan(file);
  for (const node of plan.morphed) file.poses[node].morphs = true;
  return (model, { accessors }) => (model.clips = plan.read(accessors, model.warnings));
};

/** A file's animations. A channel that cannot be played is left out with a warning, since the rest can still be shown. */
class AnimationPlan {
  readonly #planned: PlannedTrack[][];
  readonly #names: string[];
  readonly #problems = new Set<string>();

  constructor(private readonly file: GltfFile) {
    const { json } = file;
    this.#names = uniqueNames(json.animations ?? [], 'animation');
    this.#planned = (json.animations ?? []).map(({ channels = [], samplers }, index) =>
      channels.flatMap((channel) => this.#attempt(index, () => this.#planChannel(channel, samplers))),
    );
  }

  /** The nodes whose morph weights some animation sets. */
  get morphed(): Set<number> {
    return new Set(this.#planned.flat().flatMap(({ node, path }) => (path === 'weights' ? node : [])));
  }

  read(accessors: readonly Float32Array[], warnings: string[]): Clip[] {
    const clips = this.#planned.map((planned, index): Clip => {
      const name = this.#names[index];
      const tracks = planned.flatMap(({ input, output, isBoolean, ...track }) => {
        const values = isBoolean ? accessors[output].map((value) => Number(value !== 0)) : accessors[output];
        return this.#attempt(index, () => [checked({ ...track, times: accessors[input], values })]);
      });
      return { name, tracks, duration: tracks.reduce((most, { times }) => Math.max(most, times.at(-1) ?? 0), 0) };
    });
    warnings.push(...[...this.#problems].slice(0, 5));
    return clips;
  }

  #attempt<T>(animation: number, work: () => T[]): T[] {
    try {
      return work();
    } catch (error) {
      const name = label('animation', animation, this.#names[animation]);
      this.#problems.add(`${name} plays without a channel, since ${messageOf(error)}`);
      return [];
    }
  }

  #planChannel({ sampler, target }: GLTF.IAnimationChannel, samplers: GLTF.IAnimationSampler[]): PlannedTrack[] {
    const { geometry } = this.file;
    const targets = this.#targetsOf(target);
    if (!targets.length) return [];
    const { input, output, interpolation = 'LINEAR' } = lookUp(samplers, sampler, 'sampler');
    if (!INTERPOLATIONS.includes(interpolation)) throw new Error(`it has the unknown interpolation ${interpolation}`);
    const keys = { input: geometry.addAccessor(input), output: geometry.addAccessor(output) };
    return targets.map((each) => ({ ...each, ...keys, interpolation: each.isBoolean ? 'STEP' : interpolation }));
  }

  #targetsOf(target: GLTF.IAnimationChannelTarget): ChannelTarget[] {
    const { json, hierarchy, resolvePointer } = this.file;
    const { path } = target;
    if (resolvePointer && target.extensions?.KHR_animation_pointer) return resolvePointer(target);
    // Any other extension's channel has no node.
    if (target.node === undefined) return [];
    const { mesh } = lookUp(json.nodes, target.node, 'node');
    if (path !== 'weights' && !Object.hasOwn(SIZES, path)) throw new Error(`it has the unknown path ${path}`);
    const size = path === 'weights' ? targetCount(json.meshes?.[mesh ?? -1]) : SIZES[path];
    return size ? hierarchy.placesOf(target.node).map((node) => ({ node, path, size })) : [];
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
