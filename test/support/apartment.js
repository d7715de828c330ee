import { modelUrl } from './models.js';

export const APARTMENT_URL = modelUrl('dream-apartment/dream-apartment.glb');

/** The materials of the windows, which are opaque in the file. */
export const PANES = ['material_17', 'Translucent_Glass_Blue_1'];

export const SUNLIGHT = [-0.7, -0.5, 0.15];
export const CEILING = { position: [8.5, 2.75, -6.75], size: [8.8, 0.2, 9.5] };

/** A scene's content: the apartment's living room under a ceiling, with the sun coming in at its windows on +x. */
export const apartmentMarkup = (url = APARTMENT_URL) => `
  <meep-camera position="7.4 1.6 -6.9" look-at="12 1 -4.6" fov="70" controls="none"></meep-camera>
  <meep-light type="directional" direction="${SUNLIGHT}" intensity="4"></meep-light>
  <meep-model src="${url}">
    ${PANES.map((name) => `<meep-material name="${name}" opacity="0"></meep-material>`).join('')}
  </meep-model>
  <meep-box position="${CEILING.position}" size="${CEILING.size}" color="color(srgb-linear 0.73 0.73 0.73)" specular="0"></meep-box>`;
