// Drives an offline mixer through its link, with no scene and no emitters.
import { Clip } from '../../engine/audio/clips/clip.ts';
import { OfflineMixer } from '../../engine/audio/mixer/offline-mixer.ts';
import { PLAIN_MIX } from './mixer-script.js';
import { RATE, waveUrl } from './sound.js';

const held = [];
afterEach(() => held.splice(0).forEach((clip) => clip.release()));

/** From a URL or from samples. It is released after the test. */
export async function loadClip(source, options) {
  const clip = Clip.acquire([typeof source === 'string' ? source : waveUrl(source)], options);
  held.push(clip);
  await clip.settled;
  return clip;
}

/** Starts a voice on a named bus. `loop: true` is the whole clip. */
export function play(link, clip, { bus = 'effects', loop = null, at, after, offset = 0, onEnded, ...rest } = {}) {
  const mix = { ...PLAIN_MIX, ...rest, bus: link.busId(bus), loop: loop === true ? [0, clip.duration] : loop };
  return link.start(clip, { offset, fader: 1, mix, at, after }, onEnded);
}

/** Runs each of `script`'s functions at the time that is its key, and returns the left channel. */
export function mixDown(seconds, script, rate = RATE) {
  const link = new OfflineMixer(seconds, rate);
  try {
    for (const time of Object.keys(script).sort((a, b) => a - b)) {
      link.advanceTo(Number(time));
      script[time](link);
    }
    return link.finish().getChannelData(0);
  } finally {
    link.dispose();
  }
}
