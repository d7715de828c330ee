import { messageOf } from '../../engine/core/errors.ts';
import type { Operation } from '../../engine/csg/recipe.ts';
import type { Body } from '../../engine/world/body.ts';
import { attribute } from '../base/attribute.ts';
import { flag } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { BodyElement } from './body-element.ts';
import type { CsgLink } from './csg-link.ts';
import { Membership, operation } from './csg-operand.ts';

/** Adds, subtracts and intersects the shapes inside it, in order, to make one solid. */
export class MeepCsg extends BodyElement {
  /** What it does to the solid of the `<meep-csg>` around it. */
  @attribute(operation, 'add') operation!: Operation;
  /** Makes it block the sounds and ears that are its own children. It is on, since those stand in its rooms. */
  @attribute(flag, true) declare acousticsSelf: boolean;

  /** @internal */
  readonly membership: Membership = new Membership(this, () => this.follow());
  /** @internal Its solid, once that is built. */
  bodies: Body[] = [];
  private link: CsgLink | null = null;
  private loadFailed = false;
  private stopLoading: (() => void) | undefined;

  /** @internal */
  operandChanged(): void {
    if (this.loadFailed) this.follow();
    (this.membership.csg ?? this.link)?.operandChanged();
  }

  protected override acousticsChanged(): void {
    this.worldNode.acoustics = this.acousticOverrides;
  }

  protected override valueChanged(property: string): void {
    if (property === 'operation') this.operandChanged();
    else super.valueChanged(property);
    if (this.loadFailed) this.follow();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.follow();
  }

  protected override released(): void {
    this.link?.dispose();
    this.link = null;
  }

  private follow(): void {
    const { scene } = this;
    this.loadFailed = false;
    this.link?.operandChanged();
    this.stopLoading?.();
    if (this.link || !scene || this.membership.csg) return;
    const stop = (this.stopLoading = scene.loading.begin());
    const isWanted = (): boolean => this.stopLoading === stop && this.scene === scene;
    const loaded = scene.loading.started
      .then(() => import('./csg-link.ts'))
      .then(({ CsgLink }) => (isWanted() ? (this.link = new CsgLink(this)).settled() : undefined))
      .catch((error: unknown) => {
        if (!isWanted()) return;
        this.loadFailed = true;
        this.fail(`could not load its code: ${messageOf(error)}.`);
      })
      .finally(() => [stop(), leave()]);
    const leave = scene.addFrameHook('script', { settled: () => loaded });
  }
}

define('meep-csg', MeepCsg);

declare global {
  interface HTMLElementTagNameMap {
    'meep-csg': MeepCsg;
  }
}
