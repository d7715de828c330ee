import { html, nothing } from 'lit';
import { choice } from './support/controls.js';
import { driveCars, town } from './support/town.js';

export default { title: 'Bounced light in a town' };

const CAPTIONS = {
  lit: 'A thousand instances of eleven models. Each model has one distance field and one set of cards.',
  bricks: 'The field that rays march. Each hue is a cascade, and each tile a brick.',
  cards: 'The colours that rays find, read from the cards.',
};

export const Town = {
  name: '<probe-gi>: tracer="sdf"',
  args: { view: 'lit', tracer: 'sdf', 'card-capture': 'raster', driving: true },
  argTypes: {
    view: choice(...Object.keys(CAPTIONS)),
    tracer: choice('sdf', 'triangles', 'auto'),
    'card-capture': choice('raster', 'trace'),
  },
  render: ({ view, tracer, 'card-capture': capture, driving }) => html`
    <meep-scene
      alt="A town of painted houses around a clock tower, with cars in its streets"
      view=${view}
      sky="#b5d2ff"
      sky-intensity="0.8"
      max-pixel-ratio="1.5"
      @meep-frame=${driving ? driveCars : nothing}
    >
      ${town}
      <probe-gi tracer=${tracer} card-capture=${capture} spacing="1.5"></probe-gi>
      <p slot="hud" class="caption">${CAPTIONS[view]}</p>
    </meep-scene>
  `,
};
