import { expect } from '@open-wc/testing';
import { loadAdvice } from '../../support/advice.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { mount, record } from '../../support/scene.js';

const make = (markup) => mount(markup).firstElementChild;
const microtasks = () => new Promise((resolve) => setTimeout(resolve));

describe('values', () => {
  it('reads a vector however it is ordinarily written', () => {
    const box = make('<meep-box></meep-box>');
    for (const written of ['1 -2 0.5', '1,-2,.5', ' 1 ,\n-2 ,\t5e-1 ', '[1, -2, 0.5]', '+1.\u00a0−2 0.5']) {
      box.position = null;
      box.setAttribute('position', written);
      expect(box.position, written).to.deep.equal([1, -2, 0.5]);
    }
    for (const given of [
      [1, 2, 3],
      Float32Array.of(1, 2, 3),
      { x: 1, y: 2, z: 3 },
      { x: 1, y: 2, z: 3, length() {} },
      '1 2 3',
    ]) {
      box.position = undefined;
      box.position = given;
      expect(box.position).to.deep.equal([1, 2, 3]);
    }
  });

  it('fills size, scale and bands from one number', () => {
    const box = make('<meep-box size="2" scale="-3" acoustic-transmission="0.5"></meep-box>');
    expect([box.size, box.scale, box.acousticTransmission].join(' ')).to.equal('2,2,2 -3,-3,-3 0.5,0.5,0.5');
    expect(make('<meep-plane size="4"></meep-plane>').size).to.deep.equal([4, 4]);
  });

  it('reads units, keywords and flags', () => {
    const light = make(
      '<meep-light type=" Spot " rotation="0.25turn 3.141592653589793RAD 10deg" shadows="OFF"></meep-light>',
    );
    expect([light.type, light.shadows]).to.deep.equal(['spot', false]);
    expectClose(light.rotation, [90, 180, 10]);
    for (const [written, on] of Object.entries({ '': true, false: false, on: true, off: false, true: true })) {
      light.setAttribute('shadows', written);
      expect(light.shadows).to.equal(on);
    }
    const scene = make('<meep-scene volume="-20 dB" air="10°C, 80%"></meep-scene>');
    expectClose([scene.volume, ...scene.air], [0.1, 10, 80]);
  });

  it('reads any CSS colour as linear, at full precision', () => {
    const box = mount('<div style="--brand: lime; color: blue"><meep-box></meep-box></div>').querySelector('meep-box');
    const cases = {
      red: [1, 0, 0],
      '#808080': [0.215861, 0.215861, 0.215861],
      '#0F0': [0, 1, 0],
      'hsl(240 100% 50%)': [0, 0, 1],
      'rgb(255 0 0 / 50%)': [1, 0, 0, 0.5],
      'oklab(0.5 0 0)': [0.125, 0.125, 0.125],
      'color(srgb 0.5 0.5 0.5)': [0.214041, 0.214041, 0.214041],
      'color(srgb-linear 50% 0.0001 2)': [0.5, 0.0001, 2],
      'var(--brand)': [0, 1, 0],
      currentColor: [0, 0, 1],
    };
    for (const [written, linear] of Object.entries(cases)) {
      box.color = written;
      expectClose(box.color, linear, 3e-3, written);
    }
    box.color = 'color(srgb-linear 0.123456789 0 1)';
    expect(box.color[0]).to.equal(0.123456789);
  });

  it('returns fresh vectors, never writes an attribute, and restores defaults', () => {
    const box = make('<meep-box position="1 2 3" roughness="0.1"></meep-box>');
    box.position[0] = 9;
    expect(box.position).to.deep.equal([1, 2, 3]);
    box.position = [4, 5, 6];
    expect(box.getAttribute('position')).to.equal('1 2 3');
    box.setAttribute('position', '1 2 3');
    expect(box.position).to.deep.equal([1, 2, 3]);
    box.removeAttribute('roughness');
    expect(box.roughness).to.equal(make('<meep-box></meep-box>').roughness);
  });

  it('keeps the last good value, and names the tag, attribute, value and expectation', () => {
    const logged = expectConsole(/expected/);
    const box = make('<meep-box size="2" color="red"></meep-box>');
    const errors = record(box.parentElement, 'meep-error');
    const bad = ['1 2', '1 2 x', '-1', 'NaN', '1e999', '', '1,5 2 3', '0x10', [1, NaN, 1], {}, true, Symbol('s')];
    for (const value of bad) box.size = value;
    box.color = 'redd';
    box.size = '1 2';
    expect([box.size, box.color]).to.deep.equal([
      [2, 2, 2],
      [1, 0, 0],
    ]);
    expect(errors).to.have.length(bad.length + 2);
    expect(errors[0].message).to.equal('<meep-box> size="1 2": expected one or three numbers of at least 0.');
    expect(logged(), 'the repeat is not logged again').to.have.length(bad.length + 1);
  });

  it('finishes what was set outside the page on entering it', async () => {
    const logged = expectConsole(/range="object"/);
    const light = Object.assign(document.createElement('meep-light'), {
      color: 'var(--lamp)',
      range: Object.create(null),
    });
    await microtasks();
    const container = mount();
    const errors = record(container, 'meep-error');
    container.style.setProperty('--lamp', 'red');
    container.append(light);
    await microtasks();
    expect([light.color, errors.length, logged().length]).to.deep.equal([[1, 0, 0], 1, 1]);
  });

  it('reports from parsed markup to a listener added next, across shadow roots, and stops no other tag', async () => {
    expectConsole(/radius="big"/);
    const root = mount('<div></div>').firstElementChild.attachShadow({ mode: 'open' });
    root.innerHTML = '<meep-sphere radius="big" position="1 0 0"></meep-sphere><meep-sphere radius="2"></meep-sphere>';
    const errors = record(root.host.parentElement, 'meep-error');
    await microtasks();
    expect(errors).to.have.length(1);
    expect([...root.children].map(({ radius }) => radius)).to.deep.equal([0.5, 2]);
  });
});

describe('doubtful markup', () => {
  async function warningsOf(markup) {
    await loadAdvice();
    expectConsole(/did you mean|swallowed/);
    const warnings = record(mount(markup), 'meep-warning');
    await microtasks();
    return warnings.map(({ message }) => message);
  }

  it('suggests the attribute that was meant, and leaves others alone', async () => {
    const warnings = await warningsOf(
      '<meep-box postion="1 2 3" colour="red" lookat="0 0 0" id="a" class="b" data-size="1" tabindex="0" name="c"></meep-box>',
    );
    expect(warnings.map((message) => /mean "(.*)"/.exec(message)[1])).to.deep.equal(['position', 'color', 'look-at']);
    expect(warnings[0]).to.contain('<meep-box id="a"> postion="1 2 3"');
  });

  it('notices a near miss set later', async () => {
    await loadAdvice();
    expectConsole(/did you mean "radius"/);
    const sphere = make('<meep-sphere></meep-sphere>');
    const warnings = record(sphere, 'meep-warning');
    sphere.setAttribute('raduis', '2');
    expect(warnings).to.have.length(1);
  });

  it('notices a self-closed tag', async () => {
    const lines = '<meep-scene hidden>\n  <meep-camera/>\n  <meep-light></meep-light>\n</meep-scene>';
    expect(await warningsOf(lines)).to.have.length(1);
    const [oneLine] = await warningsOf('<meep-scene hidden><meep-camera/><meep-box></meep-box></meep-scene>');
    expect(oneLine).to.contain('<meep-camera> has swallowed <meep-box>');
  });

  it('lets a camera carry things', async () => {
    const carried = '<meep-camera><meep-light></meep-light><meep-box></meep-box></meep-camera>';
    expect(await warningsOf(`<meep-scene hidden>\n  ${carried}\n</meep-scene>`)).to.deep.equal([]);
    expect(await warningsOf(`<meep-scene hidden><meep-box></meep-box>${carried}</meep-scene>`)).to.deep.equal([]);
  });
});
