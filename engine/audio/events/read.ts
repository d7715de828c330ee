import { messageOf } from '../../core/errors.ts';
import {
  clipOf,
  DEFAULT_DESCRIPTION,
  DEFAULT_PART,
  NO_JITTER,
  SOUND_VERSION,
  TreeGuard,
  type SoundDescription,
  type SoundPart,
} from './description.ts';
import {
  AMOUNT,
  badValue,
  COUNT,
  CURVE,
  DISTANCE,
  FLAG,
  JITTER,
  NUMBER,
  oneOf,
  PITCH,
  readFields,
  TEXT,
  VOLUME,
  type Fields,
} from './read-fields.ts';

type Json = Record<string, unknown>;

const TYPE = oneOf('clip', 'random', 'sequence', 'blend', 'switch');
const NAMED_ROLLOFF = oneOf('inverse', 'linear', 'none');

const PART: Fields<typeof DEFAULT_PART> = {
  volume: VOLUME,
  pitch: PITCH,
  loop: FLAG,
  weight: AMOUNT,
  case: TEXT,
  curve: CURVE,
};

const SETTINGS: Fields<Omit<SoundDescription, 'root' | 'version'>> = {
  bus: TEXT,
  volume: VOLUME,
  pitch: PITCH,
  loop: FLAG,
  loopStart: AMOUNT,
  loopEnd: AMOUNT,
  priority: NUMBER,
  maxInstances: COUNT,
  steal: oneOf('oldest', 'quietest', 'none'),
  spatial: FLAG,
  panning: oneOf('hrtf', 'stereo', 'none'),
  distanceMin: DISTANCE,
  distanceMax: DISTANCE,
  rolloff: {
    expected: `${NAMED_ROLLOFF.expected}, or ${CURVE.expected}`,
    read: (value) => NAMED_ROLLOFF.read(value) ?? CURVE.read(value),
  },
};

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

class PartReader {
  private readonly guard = new TreeGuard();

  constructor(private readonly baseUrl: string | undefined) {}

  urls(value: unknown, path: string): string[] {
    const list: unknown[] = Array.isArray(value) && value.length ? value : [value];
    return list.map((each) => {
      const url = typeof each === 'string' || each instanceof URL ? String(each).trim() : '';
      if (!url || url.startsWith('#') || (this.baseUrl && !URL.canParse(url, this.baseUrl))) {
        throw badValue(path, each, 'a URL, or a list of formats');
      }
      return this.baseUrl ? new URL(url, this.baseUrl).href : url;
    });
  }

  part(value: unknown, path: string, depth: number): SoundPart {
    return this.guard.within(value, path, depth, () => {
      if (typeof value === 'string') return clipOf(this.urls(value, path));
      if (!isObject(value)) throw badValue(path, value, 'a clip or a container');
      const { when, ...json } = value;
      return this.object({ ...json, case: json.case ?? when }, path, depth);
    });
  }

  private object(json: Json, path: string, depth: number): SoundPart {
    const type = TYPE.read(json.type ?? ('src' in json ? 'clip' : null));
    if (!type) throw badValue(`${path}.type`, json.type, TYPE.expected);
    if (type === 'clip') {
      const fields = { ...PART, loopStart: AMOUNT, loopEnd: AMOUNT };
      const { loopStart, loopEnd, ...part } = readFields(
        json,
        path,
        fields,
        { ...DEFAULT_PART, loopStart: 0, loopEnd: 0 },
        ['type', 'src'],
      );
      return { type, ...part, src: this.urls(json.src, `${path}.src`), loopStart, loopEnd };
    }

    if (!Array.isArray(json.children)) throw badValue(`${path}.children`, json.children, 'a list');
    const children = json.children.map((child, i) => this.part(child, `${path}.children[${i}]`, depth + 1));
    const read = <T extends object>(fields: Fields<T>, defaults: T): T & typeof DEFAULT_PART =>
      readFields(
        json,
        path,
        { ...PART, ...fields } as Fields<T & typeof DEFAULT_PART>,
        { ...DEFAULT_PART, ...defaults },
        ['type', 'children'],
      );
    if (type === 'sequence') return { type, ...read({}, {}), children };
    if (type !== 'random') return { type, ...read({ parameter: TEXT }, { parameter: '' }), children };
    const jitters = read(
      { volumeJitter: JITTER, pitchJitter: JITTER },
      { volumeJitter: NO_JITTER, pitchJitter: NO_JITTER },
    );
    return { type, ...jitters, children };
  }
}

/** No URL has a quoted name and a colon, so such text is JSON, however broken. */
export const isJsonText = (text: string): boolean => /^\s*\{|"\s*:/.test(text);

function parse(text: string): unknown {
  try {
    // Trimming takes a byte order mark with it.
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new TypeError(`the sound is not JSON: ${messageOf(cause)}`, { cause });
  }
}

/**
 * Checks a stored or hand-written description, as an object or as JSON text, and fills in its defaults. Any other text
 * is the URL of one clip. Errors name the field and what was expected.
 */
export function readSound(
  given: unknown,
  baseUrl: string | undefined = globalThis.document?.baseURI,
): SoundDescription {
  const json =
    typeof given === 'string' && isJsonText(given)
      ? parse(given)
      : typeof given === 'string' || given instanceof URL
        ? { src: given }
        : given;
  if (!isObject(json)) throw badValue('the sound', json, 'a description or a URL');
  const version = json.version ?? SOUND_VERSION;
  if (version !== SOUND_VERSION) {
    const newer = typeof version === 'number' && version > SOUND_VERSION;
    throw badValue(
      'sound.version',
      version,
      `${SOUND_VERSION}${newer ? '. It was stored by a newer meep-elements' : ''}`,
    );
  }

  const reader = new PartReader(baseUrl);
  const settings = readFields(json, 'sound', SETTINGS, DEFAULT_DESCRIPTION, [
    'version',
    'src' in json ? 'src' : 'root',
  ]);
  const root = 'src' in json ? clipOf(reader.urls(json.src, 'sound.src')) : reader.part(json.root, 'sound.root', 0);
  return { version, ...settings, distanceMax: json.distanceMax === null ? Infinity : settings.distanceMax, root };
}
