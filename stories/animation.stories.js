import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { choice, slider } from './support/controls.js';
import { stage } from './support/stage.js';

export default { title: 'Animation' };

const VIEW = {
  radius: 1.9,
  camera: { position: '1.9 1.8 4.2', 'look-at': '0 0.7 0', fov: 36 },
  sun: { direction: '0.45 -0.55 -0.8' },
};

export const Play = {
  name: '<meep-model animation>',
  args: { animation: 'idle', loop: true, speed: 1, fade: 0.25 },
  argTypes: { animation: choice('idle', 'hit', 'fall'), speed: slider(-2, 2), fade: slider(0, 2) },
  render: (args) =>
    stage(html`<meep-model src="media/dummy.glb" ${attributes(args)}></meep-model>`, {
      ...VIEW,
      alt: 'A training dummy of sackcloth, swaying on a spring',
    }),
};

/** A blow to the head fells it. */
function strike({ currentTarget: dummy, hit }) {
  const onHead =
    Math.hypot(...dummy.querySelector('meep-group').worldPosition.map((at, i) => at - hit.point[i])) < 0.22;
  Object.assign(dummy, { animation: onHead ? 'fall' : 'hit', loop: false, fade: 0.08 });
}

const recover = ({ currentTarget: dummy }) =>
  Object.assign(dummy, { fade: dummy.animation === 'fall' ? 0.9 : 0.2, animation: 'idle', loop: true });

export const Joints = {
  name: 'Clicks and joints',
  render: () =>
    stage(
      [-0.75, 0.75].map(
        (x) => html`
          <meep-model
            src="media/dummy.glb"
            position="${x} 0 0.3"
            animation="idle"
            current-time=${x + 0.75}
            @click=${strike}
            @ended=${recover}
          >
            <meep-node name="Head">
              <meep-group position="0 0.165 0"></meep-group>
            </meep-node>
            <meep-node name=${x < 0 ? 'RightHand' : 'LeftHand'}>
              <meep-sphere
                position="${x * 0.2} 0.12 0"
                radius="0.045"
                emissive="#ffcf8f"
                emissive-intensity="4"
                shadows="off"
              >
                <meep-light color="#ffcf8f" intensity="0.08" shadows="off"></meep-light>
              </meep-sphere>
            </meep-node>
          </meep-model>
        `,
      ),
      {
        ...VIEW,
        alt: 'Two training dummies, each holding a small light',
        caption: 'Click a dummy, or its head. They are copies of one file, and each carries a light on a joint.',
      },
    ),
};
