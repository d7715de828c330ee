// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_animation_pointer
import type { GLTF } from '@gltf-transform/core';
import { messageOf } from '../../../../core/errors.ts';
import type { ChannelTarget, GltfFeature, GltfFile } from '../../feature.ts';
import { extensionOf, lookUp, targetCount } from '../../json.ts';
import { lightsOf } from '../lights-punctual.ts';
import { CAMERA_DEFAULTS, LIGHT_DEFAULTS, materialDefaults, restValue, type Defaults } from './defaults.ts';
import { animatedProperties, type Owner, type Property } from './writer.ts';

const POINTER = /^\/(nodes|meshes|materials|cameras|extensions\/KHR_lights_punctual\/lights)\/(0|[1-9]\d*)\/(.+)$/;
const VISIBLE = 'extensions/KHR_node_visibility/visible';
const NODE_DEFAULTS: Defaults = new Map([[VISIBLE, 1]]);

/** It only finds what pointers name. The feature that reads animations comes after it, and reads their keys. */
export const feature: GltfFeature = (file) => {
  const pointers = new Pointers(file);
  file.resolvePointer = (target) => {
    const pointer = extensionOf<{ pointer?: unknown }>(target, 'KHR_animation_pointer')?.pointer;
    try {
      return pointers.resolve(String(pointer));
    } catch (error) {
      throw new Error(`its pointer "${pointer}" cannot be played: ${messageOf(error)}`, { cause: error });
    }
  };
  return (model, _, materials) => {
    const { textures, samplers, images } = file.json;
    // An image may be a long data URI, and reading a material only checks that it is there.
    const json = { asset: file.json.asset, textures, samplers, images: images?.map(() => ({})) };
    const { readers } = file.geometry;
    model.properties = animatedProperties(pointers.properties, { json, readers, originals: materials });
  };
};

class Pointers {
  readonly properties: Property[] = [];

  readonly #owners = new Map<string, { owner: Owner; defaults: Defaults }>();
  readonly #indices = new Map<string, number>();

  constructor(private readonly file: GltfFile) {}

  resolve(pointer: string): ChannelTarget[] {
    const [, list, digits, path] = POINTER.exec(pointer) ?? [];
    if (!list) throw new Error('it names no property of a node, a material, a light or a camera');
    const index = Number(digits);
    if (list === 'meshes' || (list === 'nodes' && path !== VISIBLE)) return this.#ofNodes(list, index, path);

    const key = `${list}/${index}`;
    const { owner, defaults } = this.#owners.get(key) ?? this.#ownerOf(list, index);
    this.#owners.set(key, { owner, defaults });
    const rest = restValue(owner.source, path, defaults);
    const hides = owner.kind === 'node' ? owner.places : undefined;
    const node = this.#indices.get(pointer) ?? this.properties.push({ owner, path, rest, hides }) - 1;
    this.#indices.set(pointer, node);
    return [{ node, path: 'pointer', size: rest.length, isBoolean: path === VISIBLE }];
  }

  /** Transforms and weights become the same tracks as they are without a pointer. */
  #ofNodes(list: string, index: number, path: string): ChannelTarget[] {
    const { json, hierarchy, placed } = this.file;
    const meshIndex = list === 'nodes' ? lookUp(json.nodes, index, 'node').mesh : index;
    const places =
      list === 'nodes'
        ? hierarchy.placesOf(index)
        : placed.flatMap(({ source }, place) => (source.mesh === index && !source.weights ? place : []));
    if (list === 'nodes' && (path === 'translation' || path === 'rotation' || path === 'scale'))
      return places.map((node) => ({ node, path, size: path === 'rotation' ? 4 : 3 }));

    const [isWeights, digits] = /^weights(?:\/(0|[1-9]\d*))?$/.exec(path) ?? [];
    if (!isWeights) throw new Error('that is not a property that can change');
    const count = meshIndex === undefined ? 0 : targetCount(lookUp(json.meshes, meshIndex, 'mesh'));
    if (Number(digits ?? 0) >= count) throw new Error(`there are ${count} morph targets`);
    const range = digits ? { size: 1, element: [Number(digits), count] as const } : { size: count };
    return places.map((node) => ({ node, path: 'weights', ...range }));
  }

  #ownerOf(list: string, index: number): { owner: Owner; defaults: Defaults } {
    const { json, placed, hierarchy } = this.file;
    const placesWith = (isUser: (node: GLTF.INode) => boolean): number[] =>
      placed.flatMap(({ source }, place) => (isUser(source) ? place : []));
    if (list === 'nodes') {
      const source = { extensions: lookUp(json.nodes, index, 'node').extensions };
      return { owner: { kind: 'node', index, source, places: hierarchy.placesOf(index) }, defaults: NODE_DEFAULTS };
    }
    if (list === 'materials') {
      const source = lookUp(json.materials, index, 'material');
      return { owner: { kind: 'material', index, source, places: [] }, defaults: materialDefaults(source) };
    }
    if (list === 'cameras') {
      const source = lookUp(json.cameras, index, 'camera');
      const places = placesWith(({ camera }) => camera === index);
      return { owner: { kind: 'camera', index, source, places }, defaults: CAMERA_DEFAULTS };
    }
    const source = lookUp(lightsOf(json), index, 'light');
    const places = placesWith((node) => extensionOf<{ light?: number }>(node, 'KHR_lights_punctual')?.light === index);
    return { owner: { kind: 'light', index, source, places }, defaults: LIGHT_DEFAULTS };
  }
}
