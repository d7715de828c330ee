import { aTimeout, expect, fixture } from '@open-wc/testing';
import '../../../elements/index.ts';
import { expectConsole } from '../../support/console.js';

const barOf = (attributes, style = '') =>
  fixture(`<segmented-resource-bar style="width: 400px; ${style}" ${attributes}></segmented-resource-bar>`);

const boxOf = (bar, part) => bar.shadowRoot.querySelector(`[part~=${part}]`).getBoundingClientRect();

/** Where a part begins and ends, in whole pixels from the track's left. */
const span = (bar, part) =>
  ['left', 'right'].map((side) => Math.round(boxOf(bar, part)[side] - boxOf(bar, 'track').left));

const statesOf = (bar) => ['low', 'empty', 'full'].filter((state) => bar.matches(`:state(${state})`)).join();

async function until(condition) {
  while (!condition()) await new Promise(requestAnimationFrame);
}

describe('<segmented-resource-bar>', () => {
  it('fills to its value, in units or as a share, with no ghost at first', async () => {
    for (const attributes of ['value="640" max="1000"', 'max="50" value=" 64 % "']) {
      const bar = await barOf(attributes);
      expect([span(bar, 'fill'), span(bar, 'ghost')]).to.deep.equal([
        [0, 256],
        [0, 256],
      ]);
    }
    const late = await barOf('');
    late.value = 80;
    expect([span(late, 'fill'), late.ghostValue]).to.deep.equal([[0, 320], 80]);
  });

  it('leaves a ghost on a loss, which drains, and then runs no code', async () => {
    const bar = await barOf('value="100" ghost-hold="100ms" ghost-drain="0.3"');
    bar.value = 50;
    bar.value = 25;
    expect([span(bar, 'fill'), span(bar, 'ghost'), bar.ghostValue]).to.deep.equal([[0, 100], [0, 400], 100]);
    await until(() => span(bar, 'ghost')[1] === 100);
    await aTimeout(100);
    const { requestAnimationFrame, setTimeout } = window;
    let calls = 0;
    const waiting = aTimeout(200);
    window.requestAnimationFrame = window.setTimeout = () => calls++;
    await waiting.finally(() => Object.assign(window, { requestAnimationFrame, setTimeout }));
    expect([calls, bar.ghostValue]).to.deep.equal([0, 25]);
  });

  it('eases up to a gain, with the shield following', async () => {
    const bar = await barOf('value="20" shield="10"');
    bar.value = 80;
    expect(span(bar, 'fill')[1]).to.be.below(200);
    await until(() => expect(span(bar, 'shield')[0]).to.equal(span(bar, 'fill')[1]) && span(bar, 'fill')[1] === 320);
    expect([span(bar, 'shield'), span(bar, 'ghost')]).to.deep.equal([
      [320, 360],
      [0, 320],
    ]);
  });

  it('leaves no ghost when max changes, with a value before it or after', async () => {
    for (const changes of [{ max: 50 }, { max: 50, value: 20 }, { value: 20, max: 50 }]) {
      const bar = Object.assign(await barOf('value="90"'), changes);
      expect(span(bar, 'ghost')).to.deep.equal(span(bar, 'fill'));
      await bar.updateComplete;
      bar.value = 5;
      expect(bar.ghostValue).to.equal(changes.value ?? 50);
    }
  });

  it('rescales when the value and the shield exceed max', async () => {
    const bar = await barOf('value="100" shield="60" markers="50% 100"');
    const markers = [...bar.shadowRoot.querySelectorAll('[part=marker]')].map((each) => each.offsetLeft + 1);
    expect([span(bar, 'fill'), span(bar, 'shield'), markers]).to.deep.equal([
      [0, 250],
      [250, 400],
      [125, 250],
    ]);
  });

  it('previews a cost over the fill and a gain after it, within the bar', async () => {
    const bar = await barOf('value="50"');
    const spans = [-20, 20, -80, '80%'].map((preview) => span(Object.assign(bar, { preview }), 'preview'));
    expect(spans).to.deep.equal([
      [120, 200],
      [200, 280],
      [0, 200],
      [200, 400],
    ]);
    bar.preview = null;
    expect(boxOf(bar, 'preview').width).to.equal(0);
  });

  it('fills cells past their gaps, the last in part', async () => {
    const bar = await barOf('cells="4"', '--meep-bar-gap: 8px');
    const ends = [100, 75, 62.5, 25, 12.5].map((value) => span(Object.assign(bar, { value }), 'fill')[1]);
    expect(ends).to.deep.equal([400, 298, 251, 94, 47]);
  });

  it('shows a pixel of any value, and is safe with any numbers', async () => {
    const cases = {
      'value="1" max="1e12"': [1, 'low'],
      'value="0"': [0, 'low,empty'],
      'value="-5" shield="-5"': [0, 'low,empty'],
      'value="5" max="0" markers="0 1" preview="3"': [0, 'empty'],
      'value="5" max="-3"': [0, 'empty'],
      'value="1e15" tiers="1e-9"': [400, 'full'],
      'value="26"': [104, ''],
      'value="30" low="30"': [120, 'low'],
    };
    for (const [attributes, expected] of Object.entries(cases)) {
      const bar = await barOf(attributes);
      await aTimeout(30);
      expect([boxOf(bar, 'fill').width, statesOf(bar)], attributes).to.deep.equal(expected);
      expect(bar.shadowRoot.innerHTML).not.to.match(/NaN|Infinity/);
    }
  });

  it('fills from the right in right-to-left text, and from the bottom when vertical', async () => {
    expect(span(await barOf('value="25" shield="10" dir="rtl"'), 'shield')).to.deep.equal([260, 300]);
    expect(span(await barOf('value="25"', 'direction: rtl'), 'fill')).to.deep.equal([300, 400]);
    const upright = await barOf('value="25" orientation="vertical"', 'width: 20px; height: 200px');
    const [track, fill] = ['track', 'fill'].map((part) => boxOf(upright, part));
    expect([track.height, track.width, fill.height, fill.bottom]).to.deep.equal([200, 20, 50, track.bottom]);
  });

  it('keeps the last good value, and names a bad one', async () => {
    const errors = expectConsole(/expected/);
    const bar = await barOf('value="50" tiers="5, 20"');
    Object.assign(bar, { value: 'half', tiers: '10 0', cells: 1e9 });
    expect([bar.value, bar.tiers, bar.cells, errors().length]).to.deep.equal([50, [5, 20], 0, 3]);
    expect(errors()[0]).to.contain('<segmented-resource-bar> value="half"');
  });

  it('shows its label as text, and a value that is never wrongly empty or full', async () => {
    const bar = await barOf('label="<b>HP</b>" value="0.2" shield="7" show-value');
    const text = () => bar.shadowRoot.querySelector('[part=text]').textContent;
    expect([text(), bar.shadowRoot.querySelector('b')]).to.deep.equal(['<b>HP</b>1 + 7 / 100', null]);
    Object.assign(bar, { value: 99.8, shield: 0, label: null });
    expect(text()).to.equal('99 / 100');
    expect(bar.getAttributeNames()).to.deep.equal(['style', 'label', 'value', 'shield', 'show-value']);
  });

  it('passes an axe audit', async () => {
    for (const attributes of ['', 'label="Health" value="10" shield="5" show-value cells="4" markers="50"'])
      await expect(await barOf(attributes)).to.be.accessible();
  });
});
