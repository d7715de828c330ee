// One reverb, built round a feedback delay network (FDN). docs/reverb.md tells how it makes its sound.
// `frames` is a multiple of four.
import { aim, glide, setting, settle } from './gains';
import { BLOCK, bytesIn, firstTapOf, HISTORY_SECONDS, INPUT, layOut, ringOf, sow, STREAMS, TAPS } from './layout';
import { addTaps, diffuse, readLines, writeLines, writeOutput } from './network';
import { GAIN, SEED, SEED_BITS } from './shared';

/** scripts/reverb-signs.mjs finds the taps through this. */
export { firstTapOf };

/** The time constant of a change of place, and the time after which what is left of one is under -140 dB. */
const GLIDE_SECONDS: f32 = 0.025;
const SETTLING_SECONDS: f32 = 0.45;

/** A change of the output's gain takes this long, so that it does not click. */
const GAIN_SECONDS: f32 = 0.02;
const MAX_GAIN: f32 = 1e4;

/** A tail under this (-160 dB) is over. */
const SILENT: f32 = 1e-8;

let rate: f32 = 0;
/** The diffused input is a ring that is kept twice in a row, so that no tap has to wrap. */
let history: usize = 0;
let historyBytes: usize = 0;
let written: usize = 0;
let end: usize = 0;

let ringing = false;
/** The seconds until the history holds only silence, until the tail counts as over, and until a glide is. */
let inputLeft: f32 = 0;
let tailLeft: f32 = 0;
let glideLeft: f32 = 0;

let seed: i32 = -1;
let gain: f32 = 0;
let gainTarget: f32 = 0;
let gainLeft: f32 = 0;

export function setUp(sampleRate: f32): usize {
  rate = sampleRate;
  history = layOut(sampleRate, (__heap_base + 63) & ~63);
  historyBytes = (bytesIn(HISTORY_SECONDS) + BLOCK * 16) & ~63;
  end = history + 2 * historyBytes + BLOCK * 16;
  memory.grow(<i32>(end >> 16) + 1 - memory.size());
  return INPUT;
}

/** With nothing in the history, no tap is heard to change. */
function reseed(): void {
  const wanted = <i32>setting(SEED, <f32>(1 << SEED_BITS));
  if (wanted == seed || inputLeft > 0) return;
  sow((seed = wanted));
  aim();
  settle(firstTapOf(0));
}

/** Takes up the settings. */
export function tune(): void {
  reseed();
  aim();
  glideLeft = SETTLING_SECONDS;
  const wanted = setting(GAIN, MAX_GAIN);
  if (wanted != gainTarget) gainLeft = GAIN_SECONDS;
  gainTarget = wanted;
}

function fallSilent(): bool {
  if (ringing) memory.fill(ringOf(0).start, 0, end - ringOf(0).start);
  inputLeft = 0;
  return (ringing = false);
}

/** Returns where the block begins in the second copy of the history. */
function takeInput(frames: i32, seconds: f32): usize {
  const now = history + historyBytes + written;
  inputLeft -= seconds;
  for (let frame = 0; frame < frames; frame++) {
    if (diffuse(history + written, now + (frame << 4), frame)) inputLeft = HISTORY_SECONDS;
    written += 16;
    if (written == historyBytes) written = 0;
  }
  // A block that wraps has run past the second copy, whose start is owed those frames.
  if (written < <usize>(frames << 4)) memory.copy(history + historyBytes, history, written);
  return now;
}

/** Turns a block of input into a block of output, and returns true; or returns false, if it is silent. */
export function render(frames: i32): bool {
  if (!ringing) gain = gainTarget;
  if (gain == 0 && gainTarget == 0) return fallSilent();
  const seconds = <f32>frames / rate;
  reseed();
  if (glideLeft > 0) {
    glideLeft = ringing ? glideLeft - seconds : 0;
    if (glideLeft > 0) glide(seconds / (GLIDE_SECONDS + seconds / 2));
    else settle(TAPS);
  }
  ringing = true;

  const now = takeInput(frames, seconds);
  readLines(frames);
  for (let stream = 0; inputLeft > 0 && stream < STREAMS; stream++) addTaps(stream, now, frames);
  writeLines(frames);

  const from = gain;
  gain = seconds < gainLeft ? gain + ((gainTarget - gain) * seconds) / gainLeft : gainTarget;
  gainLeft = max<f32>(gainLeft - seconds, 0);
  tailLeft = writeOutput(frames, from, gain, SILENT) ? HISTORY_SECONDS : tailLeft - seconds;
  return inputLeft > 0 || tailLeft > 0 || fallSilent();
}
