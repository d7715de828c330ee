import type { PropertyValues } from 'lit';
import { LazyRays } from '../../engine/rays/lazy-rays.ts';
import { LazyLoader } from '../../engine/core/lazy-loader.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { Propagation } from '../../engine/acoustics/propagation.ts';
import type { RenderAudioOptions } from '../../engine/audio/playback/render-audio.ts';
import { BACKEND_NAMES, type BackendName, type Capture } from '../../engine/graphics/backend.ts';
import { BACKENDS } from '../../engine/graphics/backends/backends.ts';
import { DEFAULT_LOOK, TONE_MAPPINGS, VIEWS, type ToneMapping, type View } from '../../engine/graphics/look.ts';
import { capture, toBlob } from '../../engine/graphics/capture.ts';
import { Display, type DisplayStats } from '../../engine/graphics/display.ts';
import type { SceneHandle } from '../../engine/scene/handle.ts';
import { Scene } from '../../engine/scene/scene.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import type { Panorama } from '../../engine/world/panorama.ts';
import { attribute } from '../base/attribute.ts';
import { color, radiance, type Color } from '../base/color.ts';
import { amount, either, flag, fraction, integer, keyword, number, text, volume } from '../base/converters.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import { CameraControls } from './camera-controls.ts';
import { DeviceLostEvent, SceneProgressEvent } from './events.ts';
import { FrameEvents } from './frame-events.ts';
import { pick, raycast, type Hit, type RaycastOptions, type VectorInput } from './hit.ts';
import { Layers } from './layers.ts';
import { loadFocusByNeed } from './lazy-focus.ts';
import { loadPointerEventsByNeed } from './lazy-pointer-events.ts';
import { Readiness } from './readiness.ts';
import { air, background, sky, turn, type Air } from './scene-values.ts';
import { SoundSlot, type Place } from './sound-slot.ts';
import { Viewport } from './viewport.ts';

export interface SceneStats extends DisplayStats {
  voices: { live: number; dormant: number };
}

const skyLoader = new LazyLoader(() => import('../../engine/graphics/backends/panorama-sky.ts'));
const studio = new LazyModule(() => import('../../engine/graphics/backends/studio-sky.ts'));

/** These go into the look as they are. */
const LOOK_PROPERTIES = [
  'skyIntensity',
  'skyRotation',
  'groundShadow',
  'bloom',
  'fog',
  'fogColor',
  'toneMapping',
  'view',
];
const SOUND_PROPERTIES = ['offscreen', 'seed', 'volume', 'muted', 'voices', 'air', 'minTransmission'];

const isClear = (sky: Color | string | null): sky is Color => sky?.[3] === 0;

/** True while `define` upgrades the scenes that were in the page before the kit was. */
let upgradingExisting = true;

/**
 * A place that is seen and heard.
 *
 * @slot - The tags that make up the place.
 * @slot hud - Shown over the picture. Sounds in it have no position, and play on while the scene is paused.
 * @slot poster - Shown until the scene is ready, and for as long as it cannot be drawn.
 * @slot fallback - Shown where there is neither WebGPU nor WebGL2, or the GPU refuses to draw the scene.
 * @slot sound-off - The words on the button that turns sound on.
 * @csspart sound-button - The button that turns sound on.
 * @csspart focus-ring - Drawn around the shape that has focus.
 * @csspart canvas - The picture.
 * @csspart hud - The layer that holds the `hud` slot.
 * @csspart poster - The layer that holds the `poster` slot.
 * @csspart fallback - The layer that holds the `fallback` slot.
 * @cssprop [--meep-focus-color=Highlight] - The outline of the focused picture, shape or sound button.
 * @cssprop [--meep-sound-button-background=#16181de6] - The `background` of the button that turns sound on.
 * @cssprop [--meep-sound-button-color=#fff] - That button's text and border.
 * @cssprop [--meep-sound-button-radius=22px] - That button's corners.
 * @fires {SceneProgressEvent} meep-progress - Files are arriving.
 * @fires {Event} meep-ready - All that was loading has loaded or failed.
 * @fires {FrameEvent} meep-frame - A frame is about to be drawn.
 * @fires {DeviceLostEvent} meep-device-lost - The GPU was reset.
 */
export class MeepScene extends MeepElement {
  /**
   * What lights the scene and shows behind it. Left out, it is `daylight`; `transparent` is that light with a clear
   * background. A panorama is an `.hdr` file or any image.
   */
  @attribute(sky, null) sky!: Color | string | null;
  /** Multiplies the sky's light. */
  @attribute(amount, DEFAULT_LOOK.skyIntensity) skyIntensity!: number;
  /** Turns the sky about Y. */
  @attribute(turn, 0) skyRotation!: number;
  /** What shows behind things. Left out, it is `sky`. A colour is shown exactly, lights nothing, and may be see-through. */
  @attribute(background, 'sky') background!: Color | 'sky';
  /** The strength of a soft shadow on an unseen floor under everything. 1 is as dark as a real one. */
  @attribute(amount, 0) groundShadow!: number;
  /** The strength of the glow round what is bright. */
  @attribute(amount, 0) bloom!: number;
  /** Metres at which half of a thing is lost in fog. */
  @attribute(either(number({ above: 0 }), keyword(['off'])), 'off') fog!: number | 'off';
  /** Left out, it is the sky's horizon, or the `background` if that is a colour. */
  @attribute(color, null) fogColor!: Color | null;
  /**
   * Multiplies all light before tone mapping. `auto` meters the picture, and adapts as an eye does. Left out it is 1,
   * unless a model's own lights would burn the picture out: it is then metered.
   */
  @attribute(either(amount, keyword(['auto'])), 1) exposure!: number | 'auto';
  /** How bright light is fitted to the screen. `neutral` is Khronos PBR Neutral. */
  @attribute(keyword(TONE_MAPPINGS), DEFAULT_LOOK.toneMapping) toneMapping!: ToneMapping;
  /**
   * What the picture shows. `direct` leaves out the light of the sky and of bounces, and `indirect` is that light
   * alone. `reference` is path traced. `probes`, `bricks` and `cards` show the workings of `<probe-gi>`, `sdf` the
   * distance field, and `clusters` the levels of detail.
   */
  @attribute(keyword(VIEWS), DEFAULT_LOOK.view) view!: View;
  /** What draws it. `auto` is WebGPU where that works, and otherwise WebGL2. */
  @attribute(keyword(['auto', ...BACKEND_NAMES]), 'auto') renderer!: BackendName | 'auto';
  /** The most device pixels that it draws for a CSS pixel. */
  @attribute(number({ above: 0 }), 2) maxPixelRatio!: number;
  /** A lazy scene loads nothing until it is nearly on screen, or `ready` is read. */
  @attribute(keyword(['lazy', 'eager']), 'lazy') loading!: 'lazy' | 'eager';
  /** Stops time and holds the sounds. Edits are still drawn. */
  @attribute(flag, false) paused!: boolean;
  /** Whether time and sound go on while it cannot be seen. */
  @attribute(keyword(['hold', 'play']), 'hold') offscreen!: 'hold' | 'play';
  /** Makes random choices repeatable. */
  @attribute(integer(), null) seed!: number | null;
  /** Describes the scene to people who cannot see it. */
  @attribute(text, '') alt!: string;
  /** Multiplies all its sounds. */
  @attribute(volume, 1) volume!: number;
  /** Silences all its sounds, which play on unheard. */
  @attribute(flag, false) muted!: boolean;
  /** How many positioned loops may sound at once. */
  @attribute(integer({ min: 0, max: 1024 }), 64) voices!: number;
  /** The air that dulls distant sounds: °C and % humidity, or `off`. */
  @attribute(air, [20, 50]) air!: Air;
  /** The least energy that a chain of doors without leaves lets through, or that any chain reports. */
  @attribute(fraction, 0.001) minTransmission!: number;

  /** The scene as `meep-elements/engine` takes it, for `openSound` and `SceneProxy`. */
  readonly engine: SceneHandle = new Scene();
  /** @internal */
  readonly display = this.engine.system(Display);
  readonly #sound = new SoundSlot(this);
  readonly #layers = new Layers(this.display.canvas);
  readonly #viewport = new Viewport(this);
  readonly #readiness = new Readiness(this, () => this.#viewport.measure());
  readonly #frameEvents = new FrameEvents(this, this.engine, upgradingExisting);
  readonly #panorama = new Resource<Panorama>(this, {
    attribute: 'sky',
    acquire: async (href) =>
      this.sky === 'studio'
        ? (await studio.load()).acquireStudio(this.display)
        : skyLoader.loadFile(href, ({ acquireSky }) => acquireSky(href, this.display)),
    use: (panorama) => panorama && this.display.setLook({ sky: panorama }),
  });

  constructor() {
    super();
    // It is added now, so that a large scene has the ray kernel by the time that it is ready.
    this.engine.system(LazyRays);
    loadPointerEventsByNeed(this, new CameraControls(this));
    loadFocusByNeed(this);
    const { display, engine } = this;
    display.canvas.part.add('canvas');
    engine.loading.progressed.listen((...progress) => this.dispatchEvent(new SceneProgressEvent(...progress)));
    display.statusChanged.listen(() => this.requestUpdate());
    display.deviceLost.listen((message) => this.dispatchEvent(new DeviceLostEvent(message)));
    engine.warned.listen((message) => this.warn(message));
    engine.failed.listen((message) => this.fail(message));
  }

  /** Resolves when all that is now in the scene has loaded or reported its error. Rejects if it is removed first. */
  get ready(): Promise<void> {
    this.display.retry();
    return this.#readiness.promise;
  }

  /** The `renderer` in use, `frames` drawn, the `triangles` of the last, `gpuTime` in milliseconds by pass, `gpuBytes`, and the live and dormant `voices`. */
  get stats(): SceneStats {
    return { ...this.display.stats, voices: this.#sound.current?.voices ?? { live: 0, dormant: 0 } };
  }

  /** Runs frames by hand, and resolves when their results are in. With `paused`, time moves only so. */
  async step(frames = 1, dt = 1 / 60): Promise<void> {
    if (!Number.isInteger(frames) || frames < 0 || !(Number.isFinite(dt) && dt >= 0)) {
      throw new RangeError(`<meep-scene> step(${frames}, ${dt}): expected a count of frames and seconds, at least 0.`);
    }
    this.#viewport.measure();
    this.display.retry();
    await this.engine.step(frames, dt);
  }

  /** The current frame as linear radiance before exposure: RGBA floats, top row first. */
  capture(): Promise<Capture> {
    this.#viewport.measure();
    return capture(this.engine);
  }

  /** The picture as shown, without the `hud`. */
  toBlob(type = 'image/png', quality?: number): Promise<Blob> {
    this.#viewport.measure();
    return toBlob(this.engine, type, quality);
  }

  /** This scene as heard from time 0, rendered offline. It draws nothing and needs no gesture. */
  async renderAudio(options: RenderAudioOptions): Promise<AudioBuffer> {
    return this.#sound.neededBy('renderAudio').renderAudio(options);
  }

  /** How a sound in one place reaches an ear in another. */
  async hear(from: Place, to: Place): Promise<Propagation> {
    return this.#sound.neededBy('hear').hear(from, to);
  }

  /** The first surface along a ray. Both sides of a surface count. */
  raycast(origin: VectorInput, direction: VectorInput, options?: RaycastOptions): Hit | null {
    return raycast(this, origin, direction, options);
  }

  /** The surface seen at a point of the window. */
  pick(clientX: number, clientY: number): Hit | null {
    this.#viewport.measure();
    return pick(this, clientX, clientY);
  }

  /** @internal */
  override addEventListener(...args: Parameters<HTMLElement['addEventListener']>): void {
    super.addEventListener(...args);
    if (args[0] === 'meep-frame') this.#frameEvents.added(args[1], args[2]);
  }

  /** @internal */
  override removeEventListener(...args: Parameters<HTMLElement['removeEventListener']>): void {
    super.removeEventListener(...args);
    if (args[0] === 'meep-frame') this.#frameEvents.removed(args[1], args[2]);
  }

  /** @internal */
  override get nodeForChildren(): WorldNode {
    return this.engine.world;
  }

  /** @internal */
  override get sceneForChildren(): Scene {
    return this.engine;
  }

  /** @internal */
  adoptedCallback(): void {
    this.#layers.restyle();
  }

  protected valueChanged(property: string): void {
    const { display } = this;
    if (LOOK_PROPERTIES.includes(property)) display.setLook({ [property]: this[property as keyof this] });
    else if (property === 'exposure') display.setLook({ exposure: this.isWritten(property) ? this.exposure : null });
    else if (property === 'background') this.#followBackground();
    else if (property === 'sky') this.#followSky();
    else if (property === 'maxPixelRatio') this.#viewport.measure();
    else if (property === 'alt') this.requestUpdate();
    else if (this.active && property === 'renderer') display.open(BACKENDS[this.renderer]);
    else if (this.active) this.#applyRunState();
    if (SOUND_PROPERTIES.includes(property)) this.#sound.current?.settingsChanged();
  }

  protected override activated(): void {
    this.#sound.setInPage(true);
    this.#applyRunState();
    this.#followSky();
    this.display.open(BACKENDS[this.renderer]);
    this.#readiness.activated();
    // Children need the canvas in place, and a size, before the first update.
    this.performUpdate();
  }

  protected override released(): void {
    this.#sound.setInPage(false);
    this.#panorama.follow(null);
    if (typeof this.sky === 'string') this.display.setLook({ sky: null });
    this.#readiness.released();
    this.engine.release();
    this.requestUpdate();
  }

  protected override createRenderRoot(): ShadowRoot {
    return this.#layers.attach(this);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    this.#layers.show({ alt: this.alt, unavailable: this.display.unavailable, ready: this.#readiness.reached });
  }

  #applyRunState(): void {
    this.engine.setState({ paused: this.paused, runsOffScreen: this.offscreen === 'play' });
    if (this.loading === 'eager' || this.offscreen === 'play') this.engine.loading.start();
  }

  #followSky(): void {
    const { sky } = this;
    const panorama = typeof sky === 'string' && sky !== 'daylight' ? sky : null;
    if (!panorama) this.display.setLook({ sky: Array.isArray(sky) && !isClear(sky) ? radiance(sky) : null });
    this.#panorama.follow(panorama, true);
    this.#followBackground();
  }

  #followBackground(): void {
    const { sky, background } = this;
    this.display.setLook({ background: background !== 'sky' ? background : isClear(sky) ? sky : null });
  }
}

define('meep-scene', MeepScene);
upgradingExisting = false;

declare global {
  interface HTMLElementTagNameMap {
    'meep-scene': MeepScene;
  }
}
