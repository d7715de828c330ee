// All of <sdf-proxy> but its attributes, which a page fetches only if it has the tag.
import { messageOf } from '../../engine/core/errors.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { sharedProxy, type SceneProxy } from '../../engine/graphics/webgpu/sdf/proxy/scene-proxy.ts';
import type { ProxySettings } from '../../engine/distance/settings.ts';
import { parseArgument } from '../base/argument.ts';
import { vector } from '../base/converters.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { holdUntilParsed } from '../base/parsed.ts';

/** What is read of an `<sdf-proxy>`. */
type SdfTag = MeepElement & Omit<ProxySettings, 'timeout'>;

/** These skip the general parser, which would hold up the page over a long list. */
const isPlainPoint = (given: unknown): given is Vec3 =>
  Array.isArray(given) &&
  given.length === 3 &&
  Number.isFinite(given[0]) &&
  Number.isFinite(given[1]) &&
  Number.isFinite(given[2]);

/** One tag's claim on the proxy of the scene that it is in. */
export class SdfLink {
  proxy: SceneProxy | null = null;

  private scene: Scene | null = null;
  private stops: (() => void)[] = [];

  constructor(private readonly host: SdfTag) {
    this.update();
    const stop: (() => void) | undefined = host.scene?.addFrameHook('light', {
      settled: () => this.firstBuild().then(stop),
    });
  }

  update(): void {
    // A move within the scene keeps the distance field.
    if (this.host.scene) this.join();
    else queueMicrotask(() => this.join());
  }

  async refresh(): Promise<void> {
    await this.call('refresh', (proxy) => proxy.refresh());
  }

  async ask(method: 'distanceAt' | 'sampleAt', value: unknown): Promise<unknown> {
    const context = { element: this.host, attribute: 'point' };
    const parse = (given: unknown): Vec3 =>
      isPlainPoint(given) ? given : parseArgument(this.host, method, 'point', vector, given);
    const isList = Array.isArray(value) && typeof value[0] !== 'number' && !vector.parse(value, context);
    const points = Array.from(isList ? value : [value], parse);
    const answers = await this.call<unknown[]>(method, (proxy) => proxy[method](points));
    return isList ? answers : answers[0];
  }

  /** Resolves once there is a first distance field, or there can be none. */
  private async firstBuild(): Promise<void> {
    await this.proxy?.sampleAt([0, 0, 0]).catch(() => undefined);
  }

  private async call<T>(method: string, work: (proxy: SceneProxy) => Promise<T>): Promise<T> {
    try {
      if (!this.proxy || !this.host.scene) throw new Error('it is not in a <meep-scene>');
      return await work(this.proxy);
    } catch (error) {
      throw new Error(`<sdf-proxy> ${method}(): ${messageOf(error)}.`, { cause: error });
    }
  }

  private join(): void {
    const { host } = this;
    const { scene, resolution, motion, interval, refit, bounds } = host;
    if (scene !== this.scene) {
      this.stops.splice(0).forEach((stop) => stop());
      this.proxy?.release(this);
      this.scene = scene;
      this.proxy = scene && this.listen(scene);
    }
    this.proxy?.claim(this, { resolution, motion, interval, refit, bounds });
  }

  private listen(scene: Scene): SceneProxy {
    const { host } = this;
    const proxy = sharedProxy(scene);
    const announce = (): void => void host.dispatchEvent(new Event('meep-built'));
    this.stops = [
      proxy.rebuilt.listen(announce),
      proxy.reported.listen((level, message) =>
        level === 'error' ? host.fail(`could not be built: ${message}.`) : host.warn(`is empty: ${message}.`),
      ),
    ];
    holdUntilParsed(scene);
    // Another tag may have had the distance field built already, and this one's listeners have not heard of it.
    queueMicrotask(() => proxy === this.proxy && proxy.built && !proxy.building && announce());
    return proxy;
  }
}
