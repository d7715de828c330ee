import { messageOf } from '../../engine/core/errors.ts';
import { buildSolid } from '../../engine/csg/build-solid.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { PlacedElement } from '../base/placed-element.ts';
import { describe, type Description } from './csg-describe.ts';
import type { Membership } from './csg-operand.ts';
import { CsgSolid, type SolidHost } from './csg-solid.ts';

/** After this many builds in a row that edits overtook, a solid counts as animated, and no longer as loading. */
const ANIMATED_AFTER = 3;

type Host = PlacedElement & SolidHost & { readonly membership: Membership };

interface Order extends Description {
  readonly key: string;
}

/** Keeps the solid of a `<meep-csg>` up to date: one build at a time, and then one of the latest edit. */
export class CsgLink {
  readonly #solid: CsgSolid;
  #scene: Scene | null = null;
  #leaveScene: (() => void) | undefined;
  #endLoading: (() => void) | null = null;
  #stale = false;
  #wanted: Order | null = null;
  #shownKey = '';
  /** The recipe of the last build, whether or not it succeeded. */
  #triedKey = '';
  #building: { done: Promise<void>; key: string; abort: AbortController } | null = null;
  #overtaken = 0;
  #wasEmpty = false;

  constructor(private readonly host: Host) {
    this.#solid = new CsgSolid(host);
    this.operandChanged();
  }

  /** Cheap to call often. The tags are read once the script that edits them has run. */
  operandChanged(): void {
    if (this.#stale) return;
    this.#stale = true;
    queueMicrotask(() => this.#read());
  }

  /** Resolves when the edits made so far are built, whatever edits follow. */
  async settled(): Promise<void> {
    this.#read();
    const overtaken = this.#building?.key !== this.#wanted?.key;
    await this.#building?.done;
    if (overtaken) await this.#building?.done;
  }

  dispose(): void {
    this.#stale = false;
    this.#rest();
    this.#enter(null);
  }

  #read(): void {
    if (!this.#stale) return;
    this.#stale = false;
    const { host } = this;
    this.#enter(host.membership.csg ? null : host.scene);
    if (!this.#scene) return this.#rest();

    const before = this.#wanted;
    const description = describe(host);
    const { shapes, warnings, recipe } = description;
    this.#wanted = { ...description, key: JSON.stringify(recipe) };
    const operands = new Set(shapes);
    if (this.#wanted.key === this.#shownKey) this.#solid.adopt(shapes);
    else this.#solid.dress((shape) => operands.has(shape));
    this.#advance();
    for (const [tag, warning] of warnings) if (before?.warnings.get(tag) !== warning) tag.warn(warning);
  }

  #enter(scene: Scene | null): void {
    if (scene === this.#scene) return;
    this.#hold(false);
    this.#leaveScene?.();
    this.#scene = scene;
    this.#solid.showCells();
    this.#leaveScene = scene?.addFrameHook('script', { settled: () => this.settled() });
  }

  #rest(): void {
    this.#building?.abort.abort();
    this.#building = this.#wanted = null;
    this.#shownKey = this.#triedKey = '';
    this.#solid.show(null);
  }

  #advance(): void {
    const wanted = this.#wanted;
    if (wanted && !this.#building && wanted.key !== this.#triedKey) {
      const abort = new AbortController();
      this.#building = { done: this.#build(wanted, abort.signal), key: wanted.key, abort };
    }
    if (!this.#building) this.#overtaken = 0;
    this.#hold(this.#building !== null && this.#overtaken < ANIMATED_AFTER);
  }

  #hold(busy: boolean): void {
    if (busy) return void (this.#endLoading ??= this.#scene?.loading.begin() ?? null);
    this.#endLoading?.();
    this.#endLoading = null;
  }

  async #build(order: Order, signal: AbortSignal): Promise<void> {
    const { host } = this;
    const result = await buildSolid(order.recipe, signal).catch(messageOf);
    if (signal.aborted) return;
    const isLatest = order.key === this.#wanted?.key;
    this.#building = null;
    this.#triedKey = order.key;
    this.#overtaken++;
    if (typeof result !== 'string') {
      this.#shownKey = order.key;
      this.#solid.show(result, order.recipe.pieces, (isLatest && this.#wanted ? this.#wanted : order).shapes);
    }
    this.#advance();
    if (typeof result === 'string') host.fail(`could not be built: ${result}.`);
    else if (isLatest) this.#noteEmptiness(!result.sources.length, order);
  }

  #noteEmptiness(isEmpty: boolean, order: Order): void {
    if (document.readyState === 'loading') {
      // The parser may not have reached all the children yet.
      const again = (): void => void (this.#wanted?.key === order.key && this.#noteEmptiness(isEmpty, order));
      return document.addEventListener('DOMContentLoaded', again, { once: true });
    }
    const isNews = isEmpty && !this.#wasEmpty;
    this.#wasEmpty = isEmpty;
    const cause = order.shapes.length ? 'its operations leave nothing' : 'expected shapes inside it';
    if (isNews) this.host.warn(`is empty: ${cause}.`);
  }
}
