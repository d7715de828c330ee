import { html, nothing } from 'lit';
import { attributes } from './attributes.js';

const SCENE = { sky: 'media/evening.hdr', 'sky-intensity': 0.8 };
const CAMERA = { position: '2.1 2.1 3.5', 'look-at': '0 0.45 0', fov: 40 };
const SUN = { type: 'directional', direction: '0.8 -0.7 -0.45', color: '#ffe3bd', intensity: 2.6 };

/** A round platform in evening light, with its top at y = 0. `scene`, `camera` and `sun` are attributes to change. */
export const stage = (content, { alt, caption, scene, camera, sun, radius = 1.5 }) => html`
  <meep-scene alt=${alt} ${attributes({ ...SCENE, ...scene })}>
    <meep-camera ${attributes({ ...CAMERA, ...camera })}></meep-camera>
    <meep-light ${attributes({ ...SUN, ...sun })}></meep-light>
    <meep-cylinder position="0 -0.06 0" radius=${radius} height="0.12" color="#eee3cf" roughness="0.9"></meep-cylinder>
    <meep-plane position="0 -0.12 0" size="400" color="#7f9c93" specular="0" shadows="off"></meep-plane>
    ${content} ${caption ? html`<p slot="hud" class="caption">${caption}</p>` : nothing}
  </meep-scene>
`;

/** A corner to sit in, for a stage of radius 2.4. */
export const lounge = html`
  <meep-box position="0 0.006 0.3" size="3 0.012 2.25" texture="media/rug.svg" specular="0"></meep-box>
  <meep-model src="media/sofa.glb" position="0 0 -0.9"></meep-model>
  <meep-model src="media/coffee-table.glb" position="0.1 0.012 0.55"></meep-model>
  <meep-model src="media/armchair.glb" position="-1.45 0 0.7" rotation="0 95 0"></meep-model>
  <meep-model src="media/houseplant.glb" position="1.6 0 -0.9"></meep-model>
`;

export const LOUNGE_STAGE = { radius: 2.4, camera: { position: '2.6 2.9 4.9', 'look-at': '0 0.5 0' } };
