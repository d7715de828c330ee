import { expect } from '@open-wc/testing';
import { convertLegacySound } from '../../../../engine/audio/events/legacy.ts';
import { readSound } from '../../../../engine/audio/events/read.ts';
import '../../../support/console.js';
import { dice } from '../../../support/random.js';

const BASE = 'https://example.com/game/';

describe('readSound', () => {
  it('opens what version 1 stored, whole, and stores it the same again', async () => {
    const text = await (await fetch('/test/fixtures/sound-descriptions/version-1.json')).text();
    const sound = readSound(`\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect(sound).to.deep.equal({ ...JSON.parse(text), distanceMax: Infinity });
    expect(JSON.parse(JSON.stringify(sound))).to.deep.equal(JSON.parse(text));
  });

  it('fills in what a person leaves out', () => {
    const { root, bus, spatial } = readSound(
      { root: { type: ' Random ', pitchJitter: 0.25, children: ['a.ogg', { src: 'b.ogg', when: 2 }] } },
      BASE,
    );
    expect([bus, spatial, root.pitchJitter, root.volumeJitter]).to.deep.equal(['effects', null, [0.75, 1.25], [1, 1]]);
    expect(root.children.map((child) => [child.src, child.case])).to.deep.equal([
      [[`${BASE}a.ogg`], null],
      [[`${BASE}b.ogg`], '2'],
    ]);
    expect(readSound('a.ogg', BASE)).to.deep.equal(readSound({ src: ['a.ogg'] }, BASE));
  });

  it('names the field at fault', () => {
    const cases = [
      [{ version: 2, src: 'a' }, 'sound.version is 2; expected 1. It was stored by a newer'],
      [{ src: 'a', volume: -1 }, 'sound.volume is -1'],
      [{ src: 'a', volumne: 1 }, 'has the field "volumne"'],
      [{}, 'sound.root is undefined'],
      [{ root: { type: 'loop' } }, 'sound.root.type is "loop"; expected one of clip, random'],
      [
        {
          root: {
            type: 'blend',
            children: [
              {
                src: 'a',
                curve: [
                  [1, 1],
                  [0, 1],
                ],
              },
            ],
          },
        },
        'sound.root.children[0].curve',
      ],
      [{ root: { src: [] } }, 'sound.root.src'],
      ['{"src": ', 'not JSON'],
      ['// A note\n{"src": "a"}', 'not JSON'],
      [null, 'the sound is null'],
    ];
    for (const [json, message] of cases) expect(() => readSound(json)).to.throw(message);
  });

  it('refuses a container that holds itself, nests too deep, or multiplies without end', () => {
    const around = (...children) => ({ type: 'sequence', children });
    const circular = around();
    circular.children.push(around(circular));
    expect(() => readSound({ root: circular })).to.throw('refers to itself');
    const nested = (depth, copies) => (depth ? around(...Array(copies).fill(nested(depth - 1, copies))) : 'a.ogg');
    expect(readSound({ root: nested(16, 1) }).root.type).to.equal('sequence');
    expect(() => readSound({ root: nested(17, 1) })).to.throw('more than 16 deep');
    expect(() => readSound({ root: nested(15, 10) })).to.throw('limit of 4096');
  });
});

describe('convertLegacySound', () => {
  const track = { url: 'a.ogg', volume: 0.5, loop: true };

  it('gives nothing, a clip or a blend, by the number of tracks', () => {
    expect(convertLegacySound({ tracks: [] })).to.deep.equal({ event: null, triggers: [], warnings: [] });
    const one = convertLegacySound({ tracks: [track], volume: 0.5, channel: 'Music' });
    expect(one.event).to.include({ volume: 0.25, loop: true, bus: 'music', spatial: false });
    expect([one.event.root.type, one.event.root.volume, one.warnings]).to.deep.equal(['clip', 1, []]);
    const two = convertLegacySound(JSON.stringify({ tracks: [track, { url: 'b.ogg' }] }));
    expect(two.event.root.children.map(({ volume, loop }) => [volume, loop])).to.deep.equal([
      [0.5, true],
      [1, false],
    ]);
    expect([two.event.root.type, two.warnings.length]).to.deep.equal(['blend', 1]);
  });

  it('positions a sound that has either flag, and keeps its attenuation', () => {
    const convert = (more) => convertLegacySound({ tracks: [track], distanceMin: 2, distanceMax: 10, ...more }).event;
    expect(convert({ spatialization: true })).to.include({ spatial: true, panning: 'hrtf', rolloff: 'none' });
    expect(convert({ flags: { attenuated: true } })).to.include({ spatial: true, panning: 'none', rolloff: 'inverse' });
    expect(convert({ attenuated: true, attenuation: 'linear' })).to.include({
      rolloff: 'linear',
      distanceMin: 2,
      distanceMax: 10,
    });
    const { rolloff } = convert({ attenuated: true, attenuation: 'smooth' });
    expect([rolloff[0], rolloff[4], rolloff[8], rolloff.at(-1)]).to.deep.equal([
      [2, 1],
      [4, 0.84375],
      [6, 0.5],
      [10, 0],
    ]);
  });

  it('turns rules into triggers with a random container', () => {
    const rule = {
      startEvent: 'open',
      stopEvent: 'shut',
      tracks: ['a.ogg', 'b.ogg'],
      loop: true,
      volume: 0.5,
      channel: 'doors',
    };
    const { triggers, warnings } = convertLegacySound(
      { rules: [rule, { startEvent: 'x', tracks: [] }] },
      { buses: ['doors'] },
    );
    const [{ playOn, stopOn, sound }] = triggers;
    expect([triggers.length, playOn, stopOn, warnings.length]).to.deep.equal([1, 'open', 'shut', 1]);
    expect(sound).to.include({ loop: true, volume: 0.5, bus: 'doors' });
    expect([sound.root.type, sound.root.children.length]).to.deep.equal(['random', 2]);
  });

  it('makes only sounds that can be played, whatever the fields hold', () => {
    const roll = dice(4);
    const anything = () =>
      roll.pick([
        undefined,
        null,
        '',
        ' ',
        0,
        -1,
        0.5,
        7,
        NaN,
        Infinity,
        '2',
        'x',
        '#y',
        'http://',
        true,
        [],
        {},
        'smooth',
      ]);
    const fill = (names) => Object.fromEntries(names.split(' ').map((name) => [name, anything()]));
    const tracks = () =>
      Array.from({ length: roll.integer(4) }, () =>
        roll.pick([anything(), 'a.ogg', { ...fill('volume loop'), url: 'a.ogg' }]),
      );
    let made = 0;
    for (let i = 0; i < 500; i++) {
      const { event, triggers } = convertLegacySound({
        ...fill('channel volume distanceMin distanceMax attenuation spatialization attenuated'),
        tracks: tracks(),
        rules: [anything(), { ...fill('startEvent stopEvent loop volume channel'), tracks: tracks() }],
      });
      for (const sound of [event, ...triggers.map(({ sound }) => sound)].filter(Boolean)) {
        const read = readSound(JSON.stringify(sound));
        expect(read.bus).to.equal('effects');
        expect(read.distanceMax).to.be.above(read.distanceMin);
        made++;
      }
    }
    expect(made).to.be.above(300);
  });
});
