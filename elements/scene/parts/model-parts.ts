import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { Lease } from '../../../engine/assets/lease.ts';
import type { GltfOptions as ModelOptions } from '../../../engine/assets/gltf/load-gltf.ts';
import { acquireModel as acquireFile } from '../../../engine/assets/model-pool.ts';
import type { Model } from '../../../engine/assets/model.ts';
import { emptyBox, growBox, isEmptyBox, type Box } from '../../../engine/core/box.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { BodyFlags } from '../../../engine/world/body.ts';
import type { AcousticDoor } from '../../acoustics/door.ts';
import { quote } from '../../base/problems.ts';
import type { MeepMaterial } from '../material.ts';
import type { MeepModel } from '../model.ts';
import type { MeepNode } from '../node.ts';
import type { PartLink } from '../part-link.ts';
import { BodySettings } from './body-settings.ts';
import { DoorEdit } from './door-edit.ts';
import { MaterialEdits } from './material-edits.ts';
import type * as Animating from './model-playback.ts';
import { NodeEdit } from './node-edit.ts';
import { NodeLinks } from './node-links.ts';
import type { PartEdit } from './part-edit.ts';
import { expectedNames, nodesByName } from './part-names.ts';

let animating: typeof Animating | undefined;

/** The file, once the code that it needs in order to move has come too. */
export function acquireModel(url: string, options: ModelOptions): Lease<Model> {
  const lease = acquireFile(url, options);
  const value = lease.value.then(async (model) => {
    if (canMove(model)) animating ??= await import('./model-playback.ts');
    return model;
  });
  // A holder may let go without ever asking.
  value.catch(() => {});
  return { ...lease, value };
}

const canMove = ({ clips, nodes }: Model): boolean => clips.length > 0 || nodes.some(({ mesh }) => mesh?.skin);

const PLAYBACK_PROPERTIES = ['animation', 'loop', 'speed', 'fade', 'currentTime'];

/** Metres. A model this wide was most likely saved in millimetres. */
const DOUBTFUL_WIDTH = 1000;

/** What a `<meep-model>` shows, with all that the tags inside it do to its parts. */
export class ModelParts {
  readonly instance: ModelInstance;
  /** For a model with animations or skins. */
  readonly playback: Animating.ModelPlayback | undefined;

  private readonly src: string | null;
  private readonly edits = new Map<PartLink, PartEdit>();
  /** So that moving a tag does not repeat its error. */
  private readonly refused = new WeakMap<PartLink, string>();
  private readonly links: NodeLinks;
  private readonly settings: BodySettings;
  private materials: MaterialEdits | undefined;

  constructor(
    private readonly host: MeepModel,
    model: Model,
    flags: BodyFlags,
    acoustics: AcousticOverrides,
  ) {
    this.instance = new ModelInstance(model, host.worldNode, { flags, acoustics });
    this.src = host.src;
    if (animating && canMove(model)) this.playback = new animating.ModelPlayback(host, this.instance);
    this.links = new NodeLinks(this.instance);
    this.settings = new BodySettings(this.instance, { flags, acoustics });
  }

  get bounds(): Box | null {
    const box = emptyBox();
    for (const body of this.instance.bodies) growBox(box, this.playback?.tightBounds(body) ?? body.bounds);
    return isEmptyBox(box) ? null : box;
  }

  /** Applies the tags that were waiting for it. */
  start(): void {
    for (const link of this.host.partLinks) if (!this.edits.has(link)) this.add(link);
    this.reportProblems();
    this.checkAnimation();
  }

  /** Returns whether the property is one of those that play an animation. */
  followPlayback(property: string): boolean {
    if (!PLAYBACK_PROPERTIES.includes(property)) return false;
    this.playback?.changed(property);
    if (property === 'animation') this.checkAnimation();
    return true;
  }

  setFlags(flags: BodyFlags): void {
    this.settings.rebase({ flags });
  }

  setAcoustics(acoustics: AcousticOverrides): void {
    this.settings.rebase({ acoustics });
  }

  add(link: PartLink): void {
    const name = link.name() ?? '';
    const edit = this.editFor(link, name);
    if (!edit) return this.refuse(link, name);
    this.edits.set(link, edit);
    this.refused.delete(link);
    this.update(link, 'acousticsSelf');
  }

  update(link: PartLink, property: string): void {
    const { tag } = link;
    if (property !== 'acousticsSelf') this.edits.get(link)?.update(property);
    else if (tag.isWritten(property))
      tag.warn('acoustics-self has no effect on one node; expected it on the model, or on the sound or the ear.');
  }

  remove(link: PartLink): void {
    const edit = this.edits.get(link);
    this.edits.delete(link);
    edit?.dispose();
  }

  dispose(): void {
    for (const link of this.edits.keys()) this.remove(link);
    this.playback?.dispose();
    this.instance.dispose();
  }

  private editFor({ tag, kind }: PartLink, name: string): PartEdit | undefined {
    const { instance, links } = this;
    if (kind === 'material') {
      if (!instance.model.materialNames.some((each) => each.trim() === name)) return undefined;
      return (this.materials ??= new MaterialEdits(instance)).add(tag as MeepMaterial, name);
    }
    const indices = nodesByName(instance.model).get(name);
    if (kind === 'door') return indices && new DoorEdit(tag as AcousticDoor, indices, links);
    return indices && new NodeEdit(tag as MeepNode, indices, links, this.settings);
  }

  private refuse(link: PartLink, name: string): void {
    if (this.refused.get(link) === name) return;
    this.refused.set(link, name);
    const kind = link.kind === 'material' ? 'material' : 'node';
    const expected = expectedNames(kind, name, this.host[`${kind}s`]);
    link.tag.fail(`${quote(link.attribute, name)}: the model has no such ${kind}; expected ${expected}.`);
  }

  private checkAnimation(): void {
    const { animation, animations, src } = this.host;
    // While another file loads, the name may be meant for that one.
    if (!animation || animations.includes(animation) || src !== this.src) return;
    const expected = animations.length ? expectedNames('animation', animation, animations) : 'a model with animations';
    this.host.fail(`${quote('animation', animation)}: the model has no such animation; expected ${expected}.`);
  }

  private reportProblems(): void {
    const { host } = this;
    const { error, warnings } = this.instance.model;
    const file = quote('src', host.src);
    const { bounds } = host;
    if (error) host.fail(`${file} could not be loaded in full: ${error}.`);
    for (const warning of warnings) host.warn(`${file}: ${warning}.`);
    const width = bounds ? Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]) : 0;
    if (width < DOUBTFUL_WIDTH) return;
    const size = `${(width / 1000).toFixed(1)} km`;
    host.warn(`${file} is ${size} wide; expected metres. If it is in millimetres, add scale="0.001".`);
  }
}
