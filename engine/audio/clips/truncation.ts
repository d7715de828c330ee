// Browsers decode what there is of a file that was cut short, and say nothing. These read what its container promised.
import { bigEndian, littleEndian, tagsEnd, textAt } from './formats/bytes.ts';
import { containerOf, oggPages, waveChunk } from './formats/containers.ts';
import { flacDuration } from './formats/duration.ts';
import { countFrames, firstFrame, summaryOf } from './formats/mpeg.ts';

function waveLength(bytes: Uint8Array): number {
  const data = waveChunk(bytes, 'data');
  const size = littleEndian(bytes, data - 4);
  // A recorder that cannot seek back leaves a size near the largest there is.
  return data && size < 0x7fff0000 ? data + size : 0;
}

function oggLength(bytes: Uint8Array): number {
  let length = 0;
  for (const { end } of oggPages(bytes)) length = end;
  return length;
}

function mp4Length(bytes: Uint8Array): number {
  let at = 0;
  // Sizes under 8 mean "to the end" or "in 64 bits".
  while (at + 8 <= bytes.length && bigEndian(bytes, at) >= 8 && /^[\w ]{4}$/.test(textAt(bytes, at + 4)))
    at += bigEndian(bytes, at);
  return at;
}

/** Encoders differ over whether the size counts the tags, so frames must be missing too. */
function mp3Length(bytes: Uint8Array): number {
  const first = firstFrame(bytes);
  const summary = first && summaryOf(bytes, first);
  if (!summary) return 0;
  const { frames } = countFrames(bytes);
  if (summary.frames && frames > summary.frames) return 0;
  if (summary.size) return first.at + summary.size;
  return frames < summary.frames ? bytes.length + 1 : 0;
}

/** The fewest bytes that a file says it has. */
export function statedLength(file: Uint8Array): number {
  const [container, bytes] = containerOf(file);
  const tags = tagsEnd(file);
  if (container === 'wave') return tags + waveLength(bytes);
  if (container === 'ogg') return tags + oggLength(bytes);
  if (container === 'mp4') return tags + mp4Length(bytes);
  return Math.max(tags, container ? 0 : mp3Length(file));
}

/** The seconds that a FLAC file says it lasts, or 0 for any other. */
export function statedDuration(file: Uint8Array): number {
  const [container, bytes] = containerOf(file);
  return container === 'flac' ? flacDuration(bytes) : 0;
}
