import { expect } from '@open-wc/testing';
import { loadAdvice } from '../../support/advice.js';
import { expectConsole } from '../../support/console.js';
import { mount, mountScene, record } from '../../support/scene.js';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Sets an attribute of a new tag. Gives what it reads, whether that is still its default, and what was reported. */
function write(name, attribute, text) {
  const tag = mount(`<${name}></${name}>`).firstElementChild;
  const [errors, warnings] = ['error', 'warning'].map((level) => record(tag, `meep-${level}`));
  const before = `${tag[attribute]}`;
  tag.setAttribute(attribute, text);
  const [error, warning] = [errors, warnings].map((events) => events.map(({ message }) => message).join());
  return { value: tag[attribute], kept: `${tag[attribute]}` === before, error, warning };
}

const BAR = 'segmented-resource-bar';

describe('separators in numbers', () => {
  it('refuses what can be no list, and says what to write', () => {
    expectConsole(/ambiguous/);
    for (const [name, attribute, text, meant] of [
      ['meep-plane', 'size', '1,000', '1000'],
      ['meep-plane', 'size', '1 000', '1000'],
      ['meep-plane', 'size', '1\u202f500', '1500'],
      ['meep-plane', 'size', '0,05', '0.05'],
      ['meep-plane', 'size', '1,000.5', '1000.5'],
      ['meep-box', 'size', '1,000,000', '1000000'],
      ['meep-box', 'size', '1,5', '1.5'],
      ['meep-box', 'size', '1,5 2', '1.5 2'],
      ['meep-box', 'position', '-1,000 0 0', '-1000 0 0'],
      ['meep-box', 'position', '[2, 1,000]', '[2, 1000]'],
      ['meep-box', 'rotation', '0,5turn 0', '0.5turn 0'],
      ['meep-sphere', 'radius', '1.000,5', '1000.5'],
      ['acoustic-field', 'bounds', '0,5 1,5 2,5', '0.5 1.5 2.5'],
      ['audio-emitter', 'rolloff', '0:1 20:0,5', '0:1 20:0.5'],
      [BAR, 'markers', '1,000 2,500', '1000 2500'],
      [BAR, 'markers', '12,5% 50%', '12.5% 50%'],
      [BAR, 'value', '1,000', '1000'],
    ]) {
      const { kept, error, warning } = write(name, attribute, text);
      expect([kept, warning], text).to.deep.equal([true, '']);
      expect(error).to.contain('ambiguous').and.contain(`Write "${meant}".`);
    }
  });

  it('names both readings of what may be either, and takes the list', () => {
    expectConsole(/ambiguous/);
    for (const [name, attribute, text, meant] of [
      ['meep-plane', 'size', '1,5', '1.5'],
      ['meep-plane', 'size', '2,25', '2.25'],
      ['meep-plane', 'size', '1,500', '1500'],
      [BAR, 'tiers', '12,5', '12.5'],
    ]) {
      const { value, error, warning } = write(name, attribute, text);
      expect([`${value}`, error]).to.deep.equal([text, '']);
      expect(warning).to.contain(`Write "${meant}", or "${text.replace(',', ' ')}"`);
    }
  });

  it('leaves plain lists, colours and text alone', () => {
    for (const [name, attribute, text, read = text] of [
      ['meep-box', 'position', '1,2,3'],
      ['meep-box', 'position', '1,2, 3', '1,2,3'],
      ['meep-box', 'position', '0,0,0.05'],
      ['meep-box', 'position', '10 000 0', '10,0,0'],
      ['meep-box', 'size', '100,200,300'],
      ['meep-plane', 'size', '1, 500', '1,500'],
      ['meep-plane', 'size', '1 500', '1,500'],
      ['meep-plane', 'size', '0.5,2'],
      ['meep-scene', 'air', '20,5'],
      ['acoustic-field', 'bounds', '-5,0,-5 100,100,100', '-5,0,-5,100,100,100'],
      ['audio-emitter', 'rolloff', '0:1,20:0.5 40:0', '0,1,20,0.5,40,0'],
      ['meep-box', 'color', 'rgb(255, 0,000)', '1,0,0'],
      [BAR, 'markers', '25,75'],
      [BAR, 'label', '1,000 of 2,5'],
    ]) {
      const { value, error, warning } = write(name, attribute, text);
      const numbers = Array.isArray(value) ? value.flat().map((each) => Number(each.toFixed(3))) : value;
      expect([`${numbers}`, error, warning]).to.deep.equal([read, '', '']);
    }
  });

  it('holds for the arguments of methods', async () => {
    const scene = await mountScene('');
    expect(() => scene.raycast('1,000 0', '0 0 -1')).to.throw(/1,000 0/);
  });
});

describe('unknown attributes', () => {
  it('get one warning, however they come and whatever happens next', async () => {
    await loadAdvice();
    const logged = expectConsole(/(wobble|spin|sparkle).*no such attribute/);
    const container = mount(`<meep-box wobble="3"></meep-box><${BAR} sparkle></${BAR}>`);
    const warnings = record(container, 'meep-warning');
    const box = container.firstElementChild;
    box.removeAttribute('wobble');
    box.setAttribute('wobble', '4');
    box.toggleAttribute('spin');
    container.append(box);
    await nextTask();
    expect(warnings.map(({ message }) => message)).to.have.members([
      '<meep-box> wobble="3": no such attribute.',
      '<meep-box> spin="": no such attribute.',
      `<${BAR}> sparkle="": no such attribute.`,
    ]);
    expect(logged()).to.have.length(3);
  });

  it('reach the console once for a scene of many alike', async () => {
    const logged = expectConsole(/wobble/);
    await mountScene('<meep-group wobble></meep-group>'.repeat(50));
    expect(logged()).to.have.length(1);
  });

  it("are not global ones, a framework's, or those of a page's own subclass", async () => {
    customElements.define('own-box', class extends customElements.get('meep-box') {});
    const names = `data-x aria-label tabindex title inert translate exportparts itemprop onclick onmeep-error v-cloak :size
      @click x-data hx-get _ngcontent-c1 ng-reflect-size [size] (click) wire:key b-3xxtam6d07 defer-hydration`;
    const warnings = record(mount(`<meep-box ${names}></meep-box><own-box wobble></own-box>`), 'meep-warning');
    await nextTask();
    expect(warnings).to.deep.equal([]);
  });
});

describe('unknown tags', () => {
  it('get one warning by the time that their scene is ready', async () => {
    const logged = expectConsole(/is no tag of the kit/);
    const scene = await mountScene(`<meep-teapot></meep-teapot><meep-teapot></meep-teapot>
      <div><meep-shpere></meep-shpere></div><audio-emiter></audio-emiter><audio-player></audio-player><my-tag></my-tag>`);
    expect(logged().map((line) => line.replace(/ is no.*defined it| \[object.*/g, ''))).to.deep.equal([
      '<meep-teapot>.',
      '<meep-shpere>; did you mean <meep-sphere>?',
      '<audio-emiter>; did you mean <audio-emitter>?',
    ]);
    const warnings = record(scene, 'meep-warning');
    scene.append(scene.firstElementChild);
    scene.insertAdjacentHTML('beforeend', '<meep-group><meep-torus></meep-torus></meep-group>');
    await next(scene, 'meep-warning');
    expect(warnings.map(({ target }) => target.localName)).to.deep.equal(['meep-torus']);
  });

  it('are found around the tags and in shadow roots, unless the page goes on to define them', async () => {
    expectConsole(/did you mean <meep-scene>/);
    const container = mount();
    const warnings = record(container, 'meep-warning');
    container.attachShadow({ mode: 'open' }).innerHTML =
      '<meep-own></meep-own><meep-scen><meep-box></meep-box></meep-scen>';
    await nextTask();
    customElements.define('meep-own', class extends HTMLElement {});
    await next(container, 'meep-warning');
    expect(warnings.map(({ message }) => message.split(' ')[0])).to.deep.equal(['<meep-scen>']);
  });
});
