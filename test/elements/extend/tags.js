// Tags as a page would write them: plain JavaScript, with no decorators.
import {
  color,
  createMesh,
  define,
  MeshElement,
  number,
  PlacedElement,
  vector,
} from '../../../elements/extend/index.ts';

const CORNERS = Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => ((i >> axis) & 1) - 0.5));
const FACES = ['0462', '1375', '0154', '2673', '0231', '4576'];

/** A box of triangles, so that a `<meep-box>` tells what each system should make of it. */
export class Block extends MeshElement {
  static attributes = { size: { converter: vector, default: [1, 1, 1] } };

  builds = 0;

  geometry() {
    const { size } = this;
    this.builds++;
    return createMesh({
      positions: CORNERS.flatMap((corner) => corner.map((value, axis) => value * size[axis])),
      indices: FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number)),
    });
  }
}
define('test-block', Block);

export class Mover extends PlacedElement {
  static attributes = {
    topSpeed: { converter: number({ min: 0 }), default: 1 },
    tint: { converter: color, default: 'red' },
  };

  changes = [];

  changed(property) {
    this.changes.push(`${property} ${this[property]}`);
  }

  frame(time, dt) {
    if (!this.topSpeed) return false;
    this.position = [this.position[0] + this.topSpeed * dt, 0, 0];
    return true;
  }
}
define('test-mover', Mover);

/** Markup with its `<meep-box>` tags as blocks. */
export const asBlocks = (markup) => markup.replaceAll('meep-box', 'test-block');
