import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { acousticMaterial, slider } from './support/controls.js';

export default { title: 'three.js' };

const pages = new WeakMap();

/** three.js is fetched only by this story. */
async function show(host, args) {
  if (!host) return;
  if (!pages.has(host))
    pages.set(
      host,
      import('./support/three-page.js').then(({ startPage }) => startPage(host)),
    );
  (await pages.get(host)).configure(args);
}

export const Acoustics = {
  name: 'Acoustics for a three.js scene',
  args: { door: 1, walls: 'brick' },
  argTypes: { door: slider(0, 1), walls: acousticMaterial },
  render: (args) => html`
    <div class="three" style="position: relative; height: 100vh" ${ref((host) => void show(host, args))}>
      <p class="caption" style="position: absolute; inset: auto auto 12px 12px">
        three.js draws this, with no tags and no WebGPU. Click the floor to put the blue listener there, or the door to
        work it. <output></output>
      </p>
    </div>
  `,
};
