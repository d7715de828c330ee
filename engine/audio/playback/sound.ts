import type { SoundDescription } from '../events/description.ts';
import { AMOUNT, FLAG, readFields } from '../events/read-fields.ts';
import { SoundTree } from '../events/sound-tree.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { WorldNode } from '../../world/node.ts';
import { checkAmount, checkPoint } from './arguments.ts';
import { CarriedHandle } from './carried-handle.ts';
import { Handle, type SoundTemplate, type SoundHandle } from './handle.ts';
import { DEFAULT_SOUND, type SoundSettings } from './settings.ts';
import type { SoundRuntime } from './runtime.ts';

/** Each means what the attribute of its name does on `<audio-emitter>`. */
export type SoundOptions = Partial<Pick<SoundSettings, 'acoustics' | 'sourceRadius' | 'doppler'>>;

export interface PlayOptions {
  /** A world point, or a node to follow. Without one, a sound has no position unless its description says `spatial`. */
  readonly at?: Vec3Like | WorldNode;
  /** A factor on its description's volume. */
  readonly volume?: number;
}

export interface Problems {
  onError(error: Error): void;
  onWarning(message: string): void;
}

/** A problem that has no callback goes to the console. */
export const withConsole = ({ onError, onWarning }: Partial<Problems>): Problems => ({
  onError: onError ?? (({ message }) => console.error(`meep-elements: ${message}.`)),
  onWarning: onWarning ?? ((message) => console.warn(`meep-elements: ${message}.`)),
});

const OPTIONS = { acoustics: FLAG, sourceRadius: AMOUNT, doppler: FLAG };
const ORIGIN = [0, 0, 0];

/** A description that has been checked, and whose clips stay loaded between its plays. */
export class Sound {
  /** Resolves when each of its clips has loaded or been reported. */
  readonly ready: Promise<void>;

  private tree: SoundTree | null;
  private readonly placed: SoundTemplate;
  private readonly unplaced: SoundTemplate;

  /** @internal */
  constructor(
    readonly description: SoundDescription,
    options: SoundOptions,
    private readonly runtime: SoundRuntime,
    owner: Problems,
    /** The sound stays in this set until it is released. */
    private readonly held: Set<Sound>,
  ) {
    const { root, spatial, bus } = description;
    const { acoustics, sourceRadius, doppler } = DEFAULT_SOUND;
    const chosen = readFields(options, 'options', OPTIONS, { acoustics, sourceRadius, doppler }, []);
    const given: Record<string, unknown> = { ...description, ...chosen };
    // In the order of the defaults, so that all settings have one shape and the code that reads them stays fast.
    const settings = Object.fromEntries(
      Object.entries(DEFAULT_SOUND).map(([name, value]) => [name, name in given ? given[name] : value]),
    ) as unknown as SoundSettings;
    const told = new Set<string>();
    const isNews = (message: string): boolean => !told.has(message) && Boolean(told.add(message));
    const template = (placed: boolean): SoundTemplate => ({
      root,
      settings: { ...settings, spatial: spatial ?? placed },
      owner,
      report: (error) => void (isNews(error.message) && queueMicrotask(() => owner.onError(error))),
      warn: (message) => void (isNews(message) && queueMicrotask(() => owner.onWarning(message))),
    });
    this.placed = template(bus !== 'music');
    this.unplaced = template(false);
    const tree = (this.tree = SoundTree.acquire(root, !runtime.simulating && !spatial));
    this.ready = tree.settled.then(() => tree.problems.forEach(this.placed.report));
    held.add(this);
  }

  /** Plays may overlap. In a rendering's step, the play belongs to that rendering. */
  play({ at, volume = 1 }: PlayOptions = {}): SoundHandle {
    const template = at ? this.placed : this.unplaced;
    checkAmount('volume', volume);
    if (at instanceof WorldNode) return new CarriedHandle(this.runtime, template, at, volume);
    return new Handle(this.runtime, template, checkPoint('at', at ?? ORIGIN), volume);
  }

  /** Lets its clips be freed once it has finished playing. A later play fetches them again. */
  release(): void {
    this.tree?.release();
    this.tree = null;
    this.held.delete(this);
  }
}
