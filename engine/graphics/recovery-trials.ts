// How a recovery leaves features out in turn. Only a page whose GPU has refused a frame fetches this.
import type { Renderer } from './backend.ts';
import type { Feature, Features } from './features.ts';

/** What a recovery needs of its display. */
export interface RecoveryHost {
  renderer(): Renderer | null;
  /** Makes a new renderer, which holds nothing that the GPU has refused. Resolves when it can draw. */
  restart(): Promise<unknown>;
  paint(renderer: Renderer): void;
  /** With no `outcome`, nothing can be drawn. */
  finish(cause: string, outcome?: string): void;
}

/** What the trials read and set of a `Recovery`. */
interface Attempt {
  readonly host: RecoveryHost;
  readonly underWay: boolean;
  without: Features;
  tried: Renderer | null;
}

/** Each feature in words for a page's author. The likeliest to fail come first. */
const NAMES: Record<Feature, string> = {
  view: 'its view',
  bouncedLight: 'bounced light',
  postProcessing: 'post-processing',
  culling: 'occlusion culling and levels of detail',
  bloom: 'bloom',
  groundShadow: 'its ground shadow',
  fog: 'fog',
  background: 'its background',
  metering: 'metered exposure',
  toneMapping: 'its full tone mapping',
  panorama: 'its panorama',
  shadows: 'shadows',
  seeThrough: 'glass and blended surfaces',
  textures: 'textures',
  size: 'its full resolution',
};

/** No pass stands for these, so they count as in use until they have been left out. */
const IN_EVERY_PICTURE: readonly Feature[] = ['shadows', 'seeThrough', 'textures', 'size'];

interface Trial {
  /** With none it only starts afresh, in case memory has been freed. */
  readonly dropped: readonly Feature[];
  /** What the author is told if it works. */
  readonly outcome: string;
}

const trialOf = (dropped: Feature[]): Trial => ({
  dropped,
  outcome: dropped.length ? `is drawn without ${dropped.map((each) => NAMES[each]).join(', ')}` : 'was started again',
});

function trialsOf(uses: Features, without: Features, afresh: boolean): Trial[] {
  const inUse = (feature: Feature): boolean =>
    uses[feature] ?? (IN_EVERY_PICTURE.includes(feature) && !without[feature]);
  const all = (Object.keys(NAMES) as Feature[]).filter(inUse);
  // These two may fail only after some frames, so one clean frame of a fresh start would not clear them.
  const late: Feature[] = all.filter((feature) => feature === 'view' || feature === 'bouncedLight');
  const rest = all.filter((feature) => !late.includes(feature));
  const singles = (features: Feature[]): Feature[][] => features.map((feature) => [feature]);
  // Memory may be short of more than any one of them takes.
  const growing = all.slice(1).map((_, i) => all.slice(0, i + 2));
  return [...singles(late), ...(afresh ? [[]] : []), ...singles(rest), ...growing].map(trialOf);
}

/** Resolves to the outcome of the first trial that the GPU accepts, or to `null` if the scene has left or lost its device. */
export async function runTrials(
  attempt: Attempt,
  uses: Features,
  without: Features,
  afresh: boolean,
): Promise<string | null | undefined> {
  const { host } = attempt;
  for (const { dropped, outcome } of trialsOf(uses, without, afresh)) {
    if (!attempt.underWay) break;
    attempt.without = { ...without, ...Object.fromEntries(dropped.map((feature) => [feature, true])) };
    const restarted = host.restart();
    const renderer = (attempt.tried = host.renderer() as Renderer);
    await restarted;
    const trial = renderer.checked(() => attempt.underWay && host.paint(renderer));
    const isAccepted = await trial.then(
      () => true,
      () => false,
    );
    if (renderer !== host.renderer()) return null;
    if (isAccepted) return outcome;
  }
  return undefined;
}
