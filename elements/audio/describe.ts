import {
  clipOf,
  DEFAULT_DESCRIPTION,
  DEFAULT_PART,
  jitterOf,
  TreeGuard,
  type SoundDescription,
  type SoundPart,
} from '../../engine/audio/events/description.ts';
import { isJsonText, readSound } from '../../engine/audio/events/read.ts';
import { absoluteUrl } from '../base/converters.ts';
import { nameOf } from '../base/problems.ts';
import { resolveReference } from '../base/references.ts';
import { SoundLink, soundTagOf } from './sound-link.ts';
import type { ChildFields, Overrides, PartTag, SoundTag, WholeSoundTag } from './sound-tags.ts';
import { splitUrls, type SoundValue } from './sound-values.ts';

/** A description that may have nothing to play yet. */
export type Described = Omit<SoundDescription, 'root'> & { readonly root: SoundPart | null };

const NOTHING: Described = { ...DEFAULT_DESCRIPTION, root: null };
export const SETTING_NAMES = Object.keys(DEFAULT_DESCRIPTION).filter(
  (name) => name !== 'version',
) as (keyof Overrides)[];

/** Volumes and pitches multiply; any other setting replaces the one beneath. */
export const overlay = <T extends Described>(base: T, over: Overrides): T => ({
  ...base,
  ...over,
  volume: base.volume * (over.volume ?? 1),
  pitch: base.pitch * (over.pitch ?? 1),
});

export function withSettingsOf(element: WholeSoundTag, base: Described): Described {
  const written = SETTING_NAMES.filter((name) => element.isWritten(name));
  return overlay(base, Object.fromEntries(written.map((name) => [name, element[name]])));
}

const clipAt = (src: string, from: Element): Described => ({
  ...NOTHING,
  root: clipOf(splitUrls(src).map((url) => absoluteUrl(url, from))),
});

const isPart = (tag: SoundTag): tag is PartTag => 'partFields' in tag;

/** A tag inside another sound, with what its container reads of it. */
interface Child {
  readonly tag: SoundTag;
  readonly fields: ChildFields;
}

/** The clips, containers and events that belong to a tag, through plain wrappers and slots. */
function childrenOf(element: Element): Child[] {
  const children =
    element instanceof HTMLSlotElement ? element.assignedElements({ flatten: true }) : [...element.children];
  return children.flatMap((child) => {
    const tag = soundTagOf(child);
    const fields = tag && (isPart(tag) ? tag : tag.childFields);
    if (tag && fields) return { tag, fields };
    return 'parentTag' in child ? [] : childrenOf(child);
  });
}

/** Turns a whole sound into one part of another, by moving its volume, pitch and loop into its root. */
function asPart({ root, volume, pitch, loop, loopStart, loopEnd }: Described, place = {}): SoundPart | null {
  if (!root) return null;
  const points = root.type === 'clip' && (loopStart || loopEnd) ? { loopStart, loopEnd } : {};
  return {
    ...root,
    ...points,
    ...place,
    volume: root.volume * volume,
    pitch: root.pitch * pitch,
    loop: root.loop || loop,
  };
}

class Reader {
  private readonly guard = new TreeGuard();

  sound(value: SoundValue, from: Element, depth: number): Described {
    if (typeof value !== 'string' && !(value instanceof Element)) return readSound(value, from.baseURI);
    const target = resolveReference(value, from);
    // A tag that has not been upgraded yet is no error: it announces itself when it has, and the sound is read again.
    if (!target || (target.localName.startsWith('audio-') && !target.matches(':defined'))) return NOTHING;
    const tag = soundTagOf(target);
    if (tag) return isPart(tag) ? { ...NOTHING, root: this.part({ tag, fields: tag }, depth) } : this.whole(tag, depth);
    throw new TypeError(`${nameOf(target)} is no sound; expected an <audio-event>, a container or a clip`);
  }

  private whole(element: WholeSoundTag, depth: number): Described {
    return this.guard.within(element, nameOf(element), depth, () =>
      withSettingsOf(element, this.source(element, element.src, depth)),
    );
  }

  /** What a tag's `src`, `sound` or children give, in that order of preference. */
  private source(element: SoundTag, src: string | null, depth: number): Described {
    const { sound } = element;
    if (src) return clipAt(src, element);
    if (sound) return this.sound(sound, element, depth + 1);
    const [first, ...others] = childrenOf(element);
    if (others.length) {
      throw new TypeError(
        `${nameOf(element)} holds ${others.length + 1} sounds; expected one, or a container such as <audio-random> around them`,
      );
    }
    return first ? this.sound(first.tag, element, depth) : NOTHING;
  }

  private part({ tag, fields }: Child, depth: number): SoundPart | null {
    const place = { weight: fields.weight, curve: fields.curve, case: fields.case?.trim() ?? null };
    if (!isPart(tag)) return asPart(this.whole(tag, depth), place);
    return this.guard.within(tag, nameOf(tag), depth, () => {
      const { volume, pitch, loop, partFields: own } = tag;
      if (own.type === 'clip') {
        const source = this.source(tag, own.src, depth);
        const { loopStart, loopEnd } = own.loopStart || own.loopEnd ? own : source;
        return asPart(overlay(source, { volume, pitch, loop: loop || source.loop, loopStart, loopEnd }), place);
      }

      const referred = tag.sound ? asPart(this.sound(tag.sound, tag, depth + 1)) : null;
      const children = [referred, ...childrenOf(tag).map((child) => this.part(child, depth + 1))].filter(
        (child) => child !== null,
      );
      const common = { ...DEFAULT_PART, volume, pitch, loop, ...place, children };
      if (own.type === 'sequence') return { type: own.type, ...common };
      if (own.type !== 'random') return { type: own.type, ...common, parameter: own.parameter.trim() };
      const [volumeJitter, pitchJitter] = [own.volumeJitter, own.pitchJitter].map(jitterOf);
      return { type: own.type, ...common, volumeJitter, pitchJitter };
    });
  }
}

/** The description that a tag, a reference or plain data stands for. It throws on one that cannot be played. */
export function describe(sound: SoundValue, from: Element): Described {
  SoundLink.readings++;
  return new Reader().sound(sound, from, 0);
}

/** Describes a method's argument, which may also be a URL or JSON text, and must have something to play. */
export function describeArgument(sound: unknown, from: Element): Described {
  const written = typeof sound === 'string' || sound instanceof URL ? String(sound).trim() : null;
  let described = NOTHING;
  if (written === null) described = sound instanceof Element ? describe(sound, from) : readSound(sound, from.baseURI);
  else if (written.startsWith('#')) described = describe(written, from);
  else if (isJsonText(written)) described = readSound(written, from.baseURI);
  else if (written) described = clipAt(written, from);
  if (described.root) return described;
  throw new TypeError(`${sound instanceof Element ? nameOf(sound) : `"${written}"`} gives no sound`);
}
