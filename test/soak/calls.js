// What a script asks of the tags between edits. No answer may hold a NaN, and every promise must settle.
import * as kit from '../../elements/index.ts';
import { ODD_FILES, SOUNDS } from './files.js';
import { faults, INTERNAL } from './meters.js';

function holdsNaN(value) {
  if (typeof value !== 'object' || !value || value instanceof Element) return Number.isNaN(value);
  if (value instanceof AudioBuffer) return holdsNaN(value.getChannelData(0));
  return (ArrayBuffer.isView(value) ? value : Object.values(value)).some(holdsNaN);
}

export class Calls {
  /** The names of the calls whose promises have not settled. */
  pending = new Set();

  constructor(stage) {
    const { pick, vector, direction, between } = stage.dice;
    const point = () => pick([vector(-3, 3), vector(-3, 3), [0, 0, 0], vector(-1e6, 1e6)]);
    const sound = () => pick([...SOUNDS, pick(ODD_FILES), stage.values.reference('audio-event')]);
    const seconds = () => pick([0, 0.05, 2]);
    const none = () => [];
    this.stage = stage;
    /** As `[tag, method, arguments]`. */
    this.all = [
      ['meep-scene', 'raycast', () => [point(), direction()]],
      ['meep-scene', 'pick', () => [between(0, 40), between(0, 40)]],
      ['meep-scene', 'hear', () => [pick([point(), stage.some('audio-emitter')]), point()]],
      ['meep-scene', 'renderAudio', () => [{ duration: 0.02, sampleRate: pick([8000, 44100]) }]],
      ['meep-scene', 'dispatchEvent', () => [new Event('ping')]],
      ['meep-box', 'click', none],
      ['meep-box', 'focus', none],
      ['audio-emitter', 'play', none],
      ['audio-emitter', 'pause', none],
      ['audio-emitter', 'stop', () => [{ fade: seconds() }]],
      ['audio-emitter', 'fadeTo', () => [pick([0, 1, 1000]), seconds()]],
      ['audio-emitter', 'crossfadeTo', () => [sound(), seconds()]],
      ['audio-emitter', 'setParameter', () => ['speed', pick([1, 2, 1e15, 'text', null])]],
      ['sdf-proxy', 'sampleAt', () => [point()]],
      ['sdf-proxy', 'refresh', none],
      ['acoustic-field', 'reverbAt', () => [point()]],
      ['acoustic-field', 'export', none],
      [null, 'playSound', () => [sound(), { at: pick([null, point(), stage.some('meep-sphere')]) }]],
    ];
  }

  make([tag, method, args]) {
    const { stage } = this;
    const target = tag ? stage.some(tag) : kit;
    const name = `${stage.show(target)}.${method}()`;
    const result = stage.call(target, method, ...args());
    if (tag) this.follow(name, result);
  }

  /** A refusal is a fair answer, if it is in the kit's own words. */
  follow(name, result) {
    const entry = { name };
    this.pending.add(entry);
    Promise.resolve(result)
      .then(
        (value) => holdsNaN(value) && faults.push(`${name} gave NaN: ${this.stage.show(value).slice(0, 300)}`),
        (error) => INTERNAL.test(error.message) && faults.push(`${name} failed: ${error.cause?.stack ?? error.stack}`),
      )
      .finally(() => this.pending.delete(entry));
  }
}
