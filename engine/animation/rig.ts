import { Channels } from './channels.ts';
import { MeshPose } from './mesh-pose.ts';
import type { ModelInstance } from '../assets/model-instance.ts';
import type { Model, PropertyWriter } from '../assets/model.ts';
import { emptyBox, transformBox, type Box } from '../core/box.ts';
import type { Body } from '../world/body.ts';
import { Change } from '../world/change.ts';
import type { NodeObserver } from '../world/node.ts';
import type { Clip } from '../world/rig.ts';

const TRANSFORM = { translation: 0, rotation: 1, scale: 2 } as const;

const channelsOfModels = new WeakMap<Model, Channels>();

function channelsOf(model: Model): Channels {
  const channels =
    channelsOfModels.get(model) ??
    new Channels(model.clips, (index, path) => {
      if (path === 'pointer') return model.properties?.list[index].rest;
      const { position, rotation, scale, mesh } = model.nodes[index];
      return path === 'weights' ? mesh?.weights : [position, rotation, scale][TRANSFORM[path]];
    });
  channelsOfModels.set(model, channels);
  return channels;
}

/** Writes poses to the nodes and meshes of one copy of a model, and bends its skins as its joints move. */
export class Rig {
  readonly channels: Channels;

  private readonly poses = new Map<number, MeshPose>();
  private readonly skinned: MeshPose[] = [];
  private readonly applied: Float64Array;
  private readonly writer: PropertyWriter | undefined;
  private playing: readonly Clip[] = [];
  /** Apart from clips, only links move one joint against another. */
  private readonly linkObserver: NodeObserver = { nodeChanged: () => this.skinned.forEach((pose) => pose.touch()) };

  constructor(private readonly instance: ModelInstance) {
    const { model, nodes } = instance;
    this.channels = channelsOf(model);
    this.applied = this.channels.rest.slice();
    this.writer = model.properties?.createWriter(instance);
    for (const [index, bodies] of instance.bodiesOfNodes) {
      const { mesh } = model.nodes[index];
      if (!mesh?.mesh.primitives.some(({ deformation }) => deformation)) continue;
      const pose = new MeshPose(mesh, bodies, instance);
      this.poses.set(index, pose);
      if (mesh.skin) this.skinned.push(pose);
    }
    instance.linked.listen((index, hasLinks) => {
      nodes[index][hasLinks ? 'observe' : 'unobserve'](this.linkObserver);
      this.linkObserver.nodeChanged(Change.Moved);
    });
  }

  /** Only what differs from the last pose is touched. */
  apply(values: Float64Array): void {
    const { instance, applied } = this;
    const moved = new Set<number>();
    const touched = new Set<MeshPose>();
    for (const { node, path, at, size } of this.channels.list) {
      let same = true;
      for (let i = at; i < at + size; i++) same &&= values[i] === applied[i];
      if (same) continue;
      if (path === 'pointer') this.writer?.set(node, values.subarray(at, at + size));
      else if (path === 'weights') {
        const pose = this.poses.get(node);
        pose?.setWeights(values.subarray(at, at + size));
        if (pose) touched.add(pose);
      } else {
        const out = instance.poseOf(node).transform[TRANSFORM[path]];
        for (let i = 0; i < size; i++) out[i] = values[at + i];
        moved.add(node);
      }
    }
    applied.set(values);
    this.writer?.flush();
    for (const node of moved) {
      if (!this.isWithin(instance.model.nodes[node].parent, moved)) instance.poseOf(node).notify(Change.Moved);
    }
    if (moved.size) for (const pose of this.skinned) touched.add(pose);
    for (const pose of touched) pose.touch();
  }

  /** Marks the bodies that these clips move, hide or show as animated, and no others. */
  setPlaying(clips: readonly Clip[]): void {
    if (clips.length === this.playing.length && clips.every((clip, i) => clip === this.playing[i])) return;
    this.playing = clips;
    const [moved, morphed] = [new Set<number>(), new Set<number>()];
    for (const { node, path } of clips.flatMap(({ tracks }) => tracks)) {
      if (path !== 'pointer') (path === 'weights' ? morphed : moved).add(node);
      else for (const hidden of this.instance.model.properties?.list[node].hides ?? []) moved.add(hidden);
    }
    for (const [index, bodies] of this.instance.bodiesOfNodes) {
      const carriers = this.instance.model.nodes[index].mesh?.skin?.joints ?? [index];
      const animated = morphed.has(index) || carriers.some((node) => this.isWithin(node, moved));
      for (const body of bodies) {
        if (animated === Boolean(body.animated)) continue;
        body.animated = animated;
        body.nodeChanged(Change.Moved);
      }
    }
  }

  /** A body's exact bounds in world space. A posed body's own `bounds` have room to spare. */
  tightBounds({ pose, node, bounds }: Body): Readonly<Box> {
    return pose instanceof MeshPose ? transformBox(emptyBox(), node.matrix, pose.tightBounds) : bounds;
  }

  /** Whether a node is one of some, or below one. */
  private isWithin(node: number, some: ReadonlySet<number>): boolean {
    while (node >= 0 && !some.has(node)) node = this.instance.model.nodes[node].parent;
    return node >= 0;
  }
}
