import { html, nothing } from 'lit';
import { attributes } from './support/attributes.js';
import { slider } from './support/controls.js';
import './support/product.css';

export default { title: 'Product page' };

/** The model's variants, each with the colour that the page takes from it. */
const FINISHES = {
  Kelp: { tint: '#1f7059', parts: 'green glass, spun brass' },
  Amber: { tint: '#c9791a', parts: 'honey glass, spun brass' },
  Garnet: { tint: '#9c2540', parts: 'red glass, spun brass' },
  Cobalt: { tint: '#2b50a8', parts: 'blue glass, spun nickel' },
  Pearl: { tint: '#a4959c', parts: 'lustred opal, spun nickel' },
};

const HOTSPOTS = [
  { position: '0.1 0.39 0.135', title: 'Pleated linen', text: 'Sixty folds, over a plain lining.' },
  { position: '-0.07 0.11 0.088', title: 'Solid glass', text: 'Sixteen flutes, twisted while hot.', byGlass: true },
  { position: '0.068 0.014 0.07', title: 'Dimmer', text: 'From a reading light down to an ember.', byGlass: true },
  { position: '-0.05 0.345 -0.188', title: 'Silk binding', text: 'Dyed to match the glass, as the cord is.' },
];

const FACTS = { Height: '55 cm', Shade: '38 cm', Weight: '9 kg', Bulb: 'E27, 2700 K' };

const pageOf = ({ target }) => target.closest('.shop');

function chooseFinish(event) {
  const [page, name] = [pageOf(event), event.target.value];
  page.querySelector('meep-model').variant = name;
  page.style.setProperty('--tint', FINISHES[name].tint);
  page.querySelector('.shop-finish').value = `${name}: ${FINISHES[name].parts}`;
}

function switchLight(event) {
  const glowing = pageOf(event).querySelectorAll('meep-material');
  // With no intensity written, a material glows as its file says.
  for (const material of glowing)
    if (event.target.checked) material.removeAttribute('emissive-intensity');
    else material.setAttribute('emissive-intensity', 0);
}

const addToBag = (event) => pageOf(event).querySelector('.shop-bag output').value++;

/** Glass occludes no label, so the page hides one that has gone round to the far side. */
function hideBehindGlass({ currentTarget: scene }) {
  const [x, , z] = scene.querySelector('meep-camera').position;
  for (const label of scene.querySelectorAll('.by-glass'))
    label.hidden = label.position[0] * x + label.position[2] * z < 0;
}

const hotspot = ({ position, title, text, byGlass }) => html`
  <meep-label position=${position} class=${byGlass ? 'by-glass' : nothing}>
    <details name="hotspot">
      <summary aria-label=${title}></summary>
      <p><b>${title}</b> ${text}</p>
    </details>
  </meep-label>
`;

const swatch = ([name, { tint }], index) => html`
  <input type="radio" name="finish" value=${name} aria-label=${name} style="--tint: ${tint}" ?checked=${!index} />
`;

export const Lamp = {
  name: 'Product page',
  args: { 'auto-rotate': 8, 'ground-shadow': 0.75, 'sky-rotation': 0 },
  argTypes: { 'auto-rotate': slider(-30, 30, 1), 'ground-shadow': slider(0, 1), 'sky-rotation': slider(-180, 180, 1) },
  render: ({ 'auto-rotate': turn, ...scene }) => html`
    <div class="shop" style="--tint: ${FINISHES.Kelp.tint}">
      <header>
        <span>Lighting / Table lamps</span>
        <span class="shop-bag">Bag <output>0</output></span>
      </header>
      <div class="shop-window">
        <meep-scene
          alt="A table lamp of twisted glass, on a metal foot, under a pleated linen shade"
          sky="studio"
          background="transparent"
          ${attributes(scene)}
          @meep-frame=${hideBehindGlass}
        >
          <meep-camera
            position="0 0.5 1.55"
            look-at="0 0.265 0"
            fov="27"
            min-distance="0.6"
            max-distance="2"
            max-pitch="55"
            auto-rotate=${turn}
          ></meep-camera>
          <meep-model src="media/table-lamp.glb" variant="Kelp">
            ${['Shade', 'Lining', 'Bulb'].map((name) => html`<meep-material name=${name}></meep-material>`)}
          </meep-model>
          ${HOTSPOTS.map(hotspot)}
        </meep-scene>
      </div>
      <main>
        <p class="shop-kind">Table lamp No. 16</p>
        <h1>The <i>twist</i> lamp</h1>
        <p class="shop-story">
          One gather of coloured glass, fluted and given a slow turn before it cools. It holds the daylight until
          evening, when the linen takes over.
        </p>
        <fieldset @change=${chooseFinish}>
          <legend>Finish <output class="shop-finish" .value=${`Kelp: ${FINISHES.Kelp.parts}`}></output></legend>
          ${Object.entries(FINISHES).map(swatch)}
        </fieldset>
        <label class="shop-switch"><input type="checkbox" role="switch" checked @change=${switchLight} /> Light</label>
        <button @click=${addToBag}><span>Add to bag</span> <span>€420</span></button>
        <dl>
          ${Object.entries(FACTS).map(
            ([name, value]) =>
              html`<div>
                <dt>${name}</dt>
                <dd>${value}</dd>
              </div>`,
          )}
        </dl>
      </main>
    </div>
  `,
};
