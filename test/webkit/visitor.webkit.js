// What a visitor does, with WebKit's real mouse, keys and sound output.
import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { audio } from '../../elements/index.ts';
import { listenTo, liveScene, soundButtons, toneEmitter, until } from '../support/live-sound.js';
import { colorAt, mount, mountScene, record } from '../support/scene.js';

const act = (type, actions) => executeServerCommand('act', [{ type, id: type, actions }]);
const [DOWN, UP] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));

function moveTo(element, across = 0.5) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { type: 'pointerMove', x: Math.round(x + across * width), y: Math.round(y + height / 2) };
}

const click = (element) => act('pointer', [moveTo(element), DOWN, UP]);

describe('a visitor in WebKit', () => {
  it('turns on the sound with a click, and hears it from where it is', async () => {
    const scene = mount(liveScene(toneEmitter(500), 'style="width: 320px"')).firstElementChild;
    await until(() => soundButtons().length);
    expect(audio.state).not.to.equal('running');
    await click(soundButtons()[0]);
    await until(() => audio.state === 'running' && !soundButtons().length);
    const { hears } = listenTo(audio);
    await until(() => hears(500));
    scene.querySelector('audio-emitter').position = [0, 0, -4];
    await until(() => hears(500, 0.25));
  });

  it('hears a wall come between, as the worker finds it', async () => {
    const content = `<acoustic-field wet="0" rays="64" spacing="8"></acoustic-field>${toneEmitter(2000)}`;
    const scene = mount(liveScene(content)).firstElementChild;
    const { level } = listenTo(audio);
    await until(() => level(2000) > 0.3);
    const wall = '<meep-box position="0 0 -0.5" size="20 20 0.3" acoustic-material="concrete"></meep-box>';
    scene.insertAdjacentHTML('beforeend', wall);
    await until(() => level(2000) < 0.02);
  });

  it('clicks a shape, and drags the view around it', async () => {
    const faces = '<meep-box color="red"></meep-box><meep-box color="blue" size="3 0.8 0.8"></meep-box>';
    const scene = await mountScene(
      `<meep-camera position="0 0 4" look-at="0 0 0"></meep-camera>${faces}`,
      '',
      [200, 150],
    );
    const [camera, box] = scene.children;
    const clicks = record(box, 'click');
    scene.paused = false;
    await click(scene);
    await until(() => clicks.length);
    const [red, , blue] = colorAt(await scene.capture());
    expect(red).to.be.above(4 * blue);
    await act('pointer', [moveTo(scene, 0.8), DOWN, moveTo(scene, 0.7), moveTo(scene, 0.6), UP]);
    await until(() => Math.abs(camera.position[0]) > 1);
    expect(clicks).to.have.length(1);
  });

  it('walks with the keys, and is stopped by a wall', async () => {
    const scene = await mountScene(`<meep-camera controls="walk" position="0 1.6 1"></meep-camera>
      <meep-plane size="20"></meep-plane><meep-box position="0 1 -0.5" size="9 4 1"></meep-box>`);
    const camera = scene.firstElementChild;
    scene.shadowRoot.querySelector('canvas').focus();
    await act('key', [{ type: 'keyDown', value: 'w' }]);
    await scene.step(20, 0.1);
    await act('key', [{ type: 'keyUp', value: 'w' }]);
    expect(camera.position[2]).to.be.within(0.1, 0.5);
  });
});
