// A tag that a page has added, so that meep-elements/extend takes its turn with the built-in ones.
import { tags } from './meters.js';
import { define, flag, integer } from '../../elements/extend/index.ts';
import { Terrain } from '../../stories/support/terrain.js';

// The story's own tag may have half a million triangles, which would leave a software GPU no time for anything else.
tags.delete('my-terrain');

define(
  'soak-terrain',
  class extends Terrain {
    static attributes = {
      cells: { converter: integer({ min: 1, max: 16 }), default: 6 },
      restless: { converter: flag, default: false },
    };

    frame() {
      if (this.restless) this.reshape();
      return this.restless;
    }
  },
);
