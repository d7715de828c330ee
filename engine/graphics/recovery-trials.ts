// The order in which a recovery leaves features out. Only a page whose GPU has refused a frame fetches this.
import type { Feature, Features } from './features.ts';

/** Each feature in words for a page's author. The likeliest to fail come first. */
const NAMES: Record<Feature, string> = {
  view: 'its view',
  bouncedLight: 'bounced light',
  postProcessing: 'post-processing',
  bloom: 'bloom',
  groundShadow: 'its ground shadow',
  fog: 'fog',
  background: 'its background',
  metering: 'metered exposure',
  panorama: 'its panorama',
  shadows: 'shadows',
  seeThrough: 'glass and blended surfaces',
  textures: 'textures',
  size: 'its full resolution',
};

/** No pass stands for these, so they count as in use until they have been left out. */
const IN_EVERY_PICTURE: readonly Feature[] = ['shadows', 'seeThrough', 'textures', 'size'];

export interface Trial {
  /** With none it only starts afresh, in case memory has been freed. */
  readonly dropped: readonly Feature[];
  /** What the author is told if it works. */
  readonly outcome: string;
}

const trialOf = (dropped: Feature[]): Trial => ({
  dropped,
  outcome: dropped.length ? `is drawn without ${dropped.map((each) => NAMES[each]).join(', ')}` : 'was started again',
});

export function trialsOf(uses: Features, without: Features, afresh: boolean): Trial[] {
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
