import { messageOf } from '../core/errors.ts';
import { checked } from './webgpu/device/errors.ts';
import type { Renderer } from './webgpu/renderer.ts';

/** What a picture can do without, in words for its author. The likeliest to fail come first. */
const FEATURES = {
  view: 'its view',
  bouncedLight: 'bounced light',
  metering: 'metered exposure',
  panorama: 'its panorama',
  shadows: 'shadows',
  seeThrough: 'glass and blended surfaces',
  textures: 'textures',
  size: 'its full resolution',
};

type Feature = keyof typeof FEATURES;
type Features = Partial<Record<Feature, boolean>>;

/** What a recovery needs of its display. */
export interface RecoveryHost {
  renderer(): Renderer | null;
  /** False for a feature that the picture does not have. */
  uses(): Features;
  /** Makes a new renderer, which holds nothing that the GPU has refused. Resolves when it can draw. */
  restart(): Promise<unknown> | null;
  paint(renderer: Renderer): void;
  /** With no `outcome`, nothing can be drawn. */
  finish(cause: string, outcome?: string): void;
}

/** The sets of features to try leaving out, in order. An empty one only starts afresh, in case memory has been freed. */
function trialsOf(inUse: (feature: Feature) => boolean, afresh: boolean): Feature[][] {
  const all = (Object.keys(FEATURES) as Feature[]).filter(inUse);
  // These two may fail only after some frames, so one clean frame of a fresh start would not clear them.
  const late: Feature[] = all.filter((feature) => feature === 'view' || feature === 'bouncedLight');
  const rest = all.filter((feature) => !late.includes(feature));
  const singles = (features: Feature[]): Feature[][] => features.map((feature) => [feature]);
  // Memory may be short of more than any one of them takes.
  const growing = all.slice(1).map((_, i) => all.slice(0, i + 2));
  return [...singles(late), ...(afresh ? [[]] : []), ...singles(rest), ...growing];
}

const outcomeOf = (dropped: readonly Feature[]): string =>
  dropped.length ? `is drawn without ${dropped.map((feature) => FEATURES[feature]).join(', ')}` : 'was started again';

/** WebGPU says that a frame failed, but not whose fault it was. This finds out by leaving features out in turn. */
export class Recovery {
  /** The features that are left out. */
  without: Features = {};
  /** Resolves when the last recovery is over. */
  finished: Promise<void> | undefined;

  /** The renderer that is on trial. */
  private tried: Renderer | null = null;

  constructor(private readonly host: RecoveryHost) {}

  get underWay(): boolean {
    return this.tried !== null && this.tried === this.host.renderer();
  }

  /** Calls `paint` at once. Resolves when the GPU has accepted what it drew, or a recovery has begun. */
  guard(renderer: Renderer, paint: () => void): Promise<void> {
    return checked(renderer.device, paint).catch((error: unknown) => {
      if (renderer === this.host.renderer()) this.finished = this.recover(messageOf(error));
    });
  }

  private async recover(cause: string): Promise<void> {
    const { host, without } = this;
    const uses = host.uses();
    let outcome;
    // Starting afresh is tried only once, or a shortage that comes and goes would be reported for ever.
    for (const dropped of trialsOf((feature) => uses[feature] ?? !without[feature], !this.finished)) {
      this.without = { ...without, ...Object.fromEntries(dropped.map((feature) => [feature, true])) };
      const restarted = host.restart();
      const renderer = (this.tried = host.renderer() as Renderer);
      await restarted;
      const accepted = await checked(renderer.device, () => this.underWay && host.paint(renderer)).then(
        () => true,
        () => false,
      );
      // The scene has left the page, or lost its device.
      if (renderer !== host.renderer()) return;
      if (!accepted) continue;
      outcome = outcomeOf(dropped);
      break;
    }
    this.tried = null;
    host.finish(cause, outcome);
  }
}
