import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { ARRIVAL_COLORS, COLORS, decayColor } from '../../../elements/inspector/view/colors.ts';
import { expectConsole } from '../../support/console.js';
import { mountScene, record } from '../../support/scene.js';

const SIZE = [320, 240];
const CLICK = 'src="/test/fixtures/sounds/click.flac" loop';
/** Straight down, so that a metre on the floor is 20 pixels, and the origin is in the middle. */
const ABOVE = '<meep-camera position="0 60 0" rotation="-90 0 0" fov="11.421" controls="none"></meep-camera>';

const pause = (milliseconds = 160) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    expect(tries, String(condition)).to.be.below(600);
    await pause(50);
  }
}

async function inspect(content, attributes = 'open') {
  const scene = await mountScene(`${content}<meep-inspector ${attributes}></meep-inspector>`, 'view="normals"', SIZE);
  const inspector = scene.querySelector('meep-inspector');
  const all = (selector) => [...inspector.shadowRoot.querySelectorAll(selector)];
  const withText = (selector, text) => all(selector).find(({ textContent }) => textContent.includes(text));
  await pause();
  return {
    scene,
    inspector,
    all,
    withText,
    select: (text) => withText('[role=treeitem]', text).click(),
    enter(name, value) {
      const [input] = all(`.fields input[name=${name}]`);
      Object.assign(input, { value }).dispatchEvent(new Event('change'));
      return input;
    },
    /** The places on the floor, in metres, at which the gizmos have a colour. */
    drawn(color) {
      const [canvas] = all('canvas');
      const pen = Object.assign(document.createElement('canvas').getContext('2d'), { fillStyle: color });
      const wanted = [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16));
      const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const hue = (rgb) => rgb.map((value) => value / Math.max(...rgb));
      const places = [];
      for (let at = 0; at < data.length; at += 4) {
        const rgb = [...data.subarray(at, at + 3)];
        if (Math.max(...rgb) > 110 && hue(rgb).every((value, i) => Math.abs(value - hue(wanted)[i]) < 0.05))
          places.push(
            [((at / 4) % width) + 0.5 - width / 2, Math.floor(at / 4 / width) + 0.5 - height / 2].map((x) => x / 20),
          );
      }
      return places;
    },
  };
}

const nearestTo = (places, [x, z]) => Math.min(...places.map((place) => Math.hypot(place[0] - x, place[1] - z)));
const press = (key, init) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...init }));

describe('<meep-inspector>', () => {
  it('fetches nothing until F10 opens it, and F10 shuts it', async () => {
    const { inspector } = await inspect('<meep-box></meep-box>', '');
    expect(performance.getEntriesByType('resource').filter(({ name }) => name.includes('/editor.ts'))).to.be.empty;
    expect(inspector.shadowRoot).to.equal(null);
    press('F10');
    await until(() => inspector.shadowRoot?.querySelector(':popover-open'));
    expect([inspector.open, inspector.hasAttribute('open')]).to.eql([true, true]);
    press('F10');
    expect([inspector.open, inspector.shadowRoot.childElementCount]).to.eql([false, 0]);
  });

  it('lists the tags as they come and go, with their text as text, and passes an audit', async () => {
    const { scene, inspector, all, select } = await inspect(
      '<meep-group id="<b>"><div><meep-box></meep-box></div></meep-group><meep-light type="spot"></meep-light>',
    );
    const rows = () => all('[role=treeitem]').map((row) => `${row.ariaLevel} ${row.textContent.trim()}`);
    expect(rows()).to.eql(['1 meep-scene', '2 meep-group #<b>', '3 meep-box', '2 meep-light spot']);
    select('meep-box');
    await expect(inspector).to.be.accessible();
    all('[role=tree]')[0].dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown' }));
    expect(all('[aria-selected=true]')[0].textContent).to.include('meep-light');
    scene.querySelector('meep-light').remove();
    scene.insertAdjacentHTML('beforeend', '<meep-sphere></meep-sphere>'.repeat(3000));
    await until(() => rows()[3] === '2 meep-sphere');
    expect(rows().length).to.be.below(150);
    expect(all('.fields input')).to.be.empty;
  });

  it('[slow] edits attributes, holds a bad value back, and undoes and redoes', async () => {
    const { scene, all, select, enter, withText } = await inspect('<meep-box size="2" unlit></meep-box>');
    const box = scene.querySelector('meep-box');
    const top = () => scene.raycast([0, 9, 0], [0, -1, 0])?.point[1];
    const errors = record(scene, 'meep-error');
    select('meep-box');
    expect(
      all('.fields input')
        .slice(0, 2)
        .map(({ value }) => value),
    ).to.eql(['2', 'on']);
    expect(all('input[name=roughness]')[0].placeholder).to.equal(String(box.roughness));
    enter('size', '1 4 1');
    enter('unlit', '');
    enter('hidden', 'off');
    expect([top(), box.getAttributeNames()]).to.eql([2, ['size']]);
    expect(enter('size', '1 x').value).to.equal('1 x');
    expect(withText('.complaint', 'Expected one or three numbers')).to.exist;
    expect([top(), errors.length]).to.eql([2, 0]);
    withText('button', 'Undo').click();
    press('z', { ctrlKey: true });
    expect([top(), box.outerHTML]).to.eql([1, '<meep-box size="2" unlit=""></meep-box>']);
    expect(withText('button', 'Undo').disabled).to.be.true;
    press('Z', { ctrlKey: true, shiftKey: true });
    expect(top()).to.equal(2);
  });

  it('[slow] marks lights and emitters, with two spheres for a positioned sound and none for another', async () => {
    const { scene, inspector, drawn } = await inspect(`${ABOVE}<meep-light position="-6 0 4"></meep-light>
      <audio-emitter ${CLICK} position="1 0 0" distance-min="1.5" distance-max="4"></audio-emitter>`);
    expect(new Set(Object.values(COLORS)).size).to.equal(inspector.show.length);
    expect(nearestTo(drawn(COLORS.lights), [-6, 4])).to.be.below(0.3);
    expect(nearestTo(drawn(COLORS.emitters), [1, 0])).to.be.below(0.3);
    const radii = drawn(COLORS.ranges).flatMap(([x, z]) =>
      Math.min(Math.abs(x - 1), Math.abs(z)) > 0.5 ? Math.hypot(x - 1, z) : [],
    );
    expect(new Set(radii.map((radius) => Math.round(2 * radius) / 2))).to.eql(new Set([1.5, 4]));
    scene.querySelector('audio-emitter').spatial = false;
    await until(() => !drawn(COLORS.ranges).length);
    inspector.setAttribute('show', 'Light');
    expect([drawn(COLORS.emitters).length, drawn(COLORS.lights).length > 0]).to.eql([0, true]);
    const logged = expectConsole(/show="ligths": expected all, none, or some of emitters/);
    inspector.show = 'ligths';
    expect([logged().length, inspector.show]).to.eql([1, ['lights']]);
  });

  it('[slow] shows rooms, a portal and its door, and the way of a sound through them', async () => {
    const labels = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      labels.add(args[0]);
      fillText.apply(this, args);
    };
    const { scene, drawn, select, enter, all } = await inspect(`${ABOVE}
      <acoustic-room position="-3 0 0" size="6.4 2 8" preset="large-live"></acoustic-room>
      <acoustic-room position="3 0 3" size="6.4 2 2"></acoustic-room>
      <acoustic-door position="0 0 3" transmission="0.3 0.1 0.02" duration="0"></acoustic-door>
      <audio-emitter ${CLICK} position="5 0 3"></audio-emitter><audio-listener position="-2 0 -3"></audio-listener>`);
    select('audio-emitter');
    expect(nearestTo(drawn(COLORS.rooms), [-6.2, -2])).to.be.below(0.2);
    expect(nearestTo(drawn(COLORS.portals), [0.2, 2.3])).to.be.below(0.1);
    expect(nearestTo(drawn(COLORS.doors), [0, 3])).to.be.below(0.3);
    expect([...labels]).to.include.members(['door 30% 10% 2%', 'portal 30% 10% 2%']);
    // Halfway from the portal's corner to the ear, and well off the straight line.
    expect(nearestTo(drawn(COLORS.paths), [-1, -0.5])).to.be.below(0.2);
    const [, mid] = scene.querySelector('acoustic-room').rt60;
    expect(all('.key .mid')[0].textContent).to.equal(`mid ${mid.toFixed(2)} s`);
    expect(all('.decay polyline')).to.have.length(3);
    select('acoustic-door');
    enter('open', 'on');
    await scene.step();
    await until(() => labels.has('portal 100% 100% 100%'));
    CanvasRenderingContext2D.prototype.fillText = fillText;
  });

  it('[slow] colours probes by their decay, and follows the selected sound around a wall', async () => {
    const { scene, drawn, withText, select } = await inspect(`${ABOVE}<meep-csg visible="off" acoustic-material="brick">
        <meep-box size="11 3 9"></meep-box><meep-box operation="subtract" size="10 2 8"></meep-box>
        <meep-box position="0 0 -1" size="0.4 2 6"></meep-box></meep-csg>
      <acoustic-field spacing="2" rays="256"></acoustic-field><audio-listener position="-3 0 -2"></audio-listener>
      <audio-emitter ${CLICK} autoplay position="3 0 -2" distance-min="0.1" rolloff="none"></audio-emitter>`);
    const { rt60 } = await scene.querySelector('acoustic-field').reverbAt([-3, 0, -2]);
    await until(() => drawn(decayColor(rt60[1])).length > 30);
    expect(drawn(COLORS.paths)).to.be.empty;
    expect(withText('.reading', 'Voices').textContent).to.include('0 live · 1 dormant');
    select('audio-emitter');
    await until(() => nearestTo(drawn(COLORS.paths), [0, 2.1]) < 0.4);
    expect(nearestTo(drawn(COLORS.paths), [0, -2])).to.be.above(0.6);
  });

  it('[slow] draws a reflection by its kind, and lists the arrivals of the selected sound', async () => {
    const { scene, drawn, select, all } = await inspect(`${ABOVE}
      <meep-box visible="off" position="0 0 -3.1" size="12 8 0.2" acoustic-absorption="0" acoustic-scattering="0"></meep-box>
      <acoustic-field spacing="8" rays="64"></acoustic-field><audio-listener position="-4 0 0"></audio-listener>
      <audio-emitter id="bell" ${CLICK} position="4 0 0"></audio-emitter>`);
    select('audio-emitter');
    await until(() => nearestTo(drawn(ARRIVAL_COLORS.reflected), [0, -3]) < 0.3);
    expect(nearestTo(drawn(COLORS.paths), [-2, 0])).to.be.below(0.2);
    expect(all('.arrivals .reading').map(({ textContent }) => textContent)).to.eql([
      'Arrivals of #bell2',
      'direct+0.0 ms · -18 dB',
      'reflected+5.8 ms · -20 dB',
    ]);
    scene.querySelector('acoustic-field').reflections = false;
    await until(() => !drawn(ARRIVAL_COLORS.reflected).length);
  });

  it('switches the view without an edit, and gives the time of passes and the memory', async () => {
    const { scene, all, withText } = await inspect('<meep-box></meep-box>');
    Object.assign(all('select')[0], { value: 'albedo' }).dispatchEvent(new Event('change'));
    expect([scene.view, scene.getAttribute('view')]).to.eql(['albedo', 'normals']);
    await scene.step(3);
    await until(() => (onWebGpu ? withText('.reading', 'GPU time') : withText('.picture *', 'No pass has been timed')));
    expect(all('.picture .reading[style]')).to.have.length(Object.keys(scene.stats.gpuTime).length);
    expect(withText('.reading', 'GPU memory').textContent).to.include((scene.stats.gpuBytes / 2 ** 20).toFixed(1));
  });

  it('lists the problems from before it opened and since, each linked to its tag', async () => {
    expectConsole(/size=|colour=/);
    const { scene, inspector, all } = await inspect('<meep-box size="<i>"></meep-box><meep-sphere></meep-sphere>', '');
    inspector.open = true;
    await scene.ready;
    scene.querySelector('meep-sphere').setAttribute('colour', 'red');
    await until(() => all('.problems button').length > 1);
    const rows = all('.problems button');
    expect(rows.map(({ className }) => className)).to.eql(['error', 'warning']);
    expect(rows[0].textContent).to.include('size="<i>"');
    rows[1].click();
    expect(all('[aria-selected=true]')[0].textContent).to.include('meep-sphere');
  });
});
