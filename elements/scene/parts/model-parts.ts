import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { Model } from '../../../engine/assets/model.ts';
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
import { NodeEdit } from './node-edit.ts';
import { NodeLinks } from './node-links.ts';
import type { PartEdit } from './part-edit.ts';
import { expectedNames, nodesByName } from './part-names.ts';

export { acquireModel } from '../../../engine/assets/model.ts';

/** Metres. A model this wide was most likely saved in millimetres. */
const DOUBTFUL_WIDTH = 1000;

/** What a `<meep-model>` shows, with all that the tags inside it do to its parts. */
export class ModelParts {
  readonly instance: ModelInstance;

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
    this.links = new NodeLinks(this.instance);
    this.settings = new BodySettings(this.instance, { flags, acoustics });
  }

  /** Applies the tags that were waiting for it. */
  start(): void {
    for (const link of this.host.partLinks) if (!this.edits.has(link)) this.add(link);
    this.reportProblems();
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
