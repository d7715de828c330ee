import { withRoom } from '../../../../core/with-room.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { CARD_MAPS, type CardPart, type CardSet } from './card-set.ts';
import code from './capture.wgsl';
import { placeOfPage, type PagePlace } from './plan/layout.ts';
import type { CardGrid, CardPlan } from './plan/plan-cards.ts';

const CORNER = structLayout<'place' | 'uvs' | 'tint'>(code, 'CardCorner');

/** A frame's budget. A page with more triangles than that has a frame to itself. */
export const PAGES_A_FRAME = 512;
const TRIANGLES_A_FRAME = 2 ** 15;

export interface PageDraw {
  /** The page's number within the batch. */
  readonly page: number;
  readonly set: CardSet;
  readonly part: CardPart;
  readonly firstCorner: number;
  cornerEnd: number;
  readonly place: PagePlace;
}

const mapBitsOf = ({ material }: CardPart): number =>
  CARD_MAPS.reduce((bits, name, slot) => (material[name] ? bits | (1 << slot) : bits), 0);

/** The pages that one frame captures, with their triangles as capture.wgsl reads them. */
export class PageBatch {
  /** Their places in the atlas. */
  readonly pages: number[] = [];
  readonly draws: PageDraw[] = [];

  private floats = new Float32Array(1024 * CORNER.length);
  private count = 0;

  get corners(): Float32Array<ArrayBuffer> {
    return this.floats.subarray(0, this.count * CORNER.length);
  }

  /** The `CardDraw`s. */
  get records(): Uint32Array<ArrayBuffer> {
    return Uint32Array.from(
      this.draws.flatMap(({ firstCorner, cornerEnd, part, place }) => [
        ...[firstCorner, cornerEnd, part.index, mapBitsOf(part)],
        ...[Number(place.reversed), place.corner[2]],
      ]),
    );
  }

  /** Takes a set's pages from `from` on, as far as the budget goes. Returns the first that it left. */
  take(set: CardSet, { grid, keys, starts, triangles }: CardPlan, firstInAtlas: number, from: number): number {
    const { pages, draws } = this;
    const { parts } = set.subject;
    let next = from;
    for (; next < keys.length && pages.length < PAGES_A_FRAME; next++) {
      if (pages.length && this.count / 3 + starts[next + 1] - starts[next] > TRIANGLES_A_FRAME) break;
      const place = placeOfPage(grid.size, keys[next]);
      const page = pages.push(firstInAtlas + next) - 1;
      let [index, partStart, partEnd] = [-1, 0, 0];
      for (const triangle of triangles.subarray(starts[next], starts[next + 1])) {
        if (triangle >= partEnd) {
          while (triangle >= partEnd)
            partEnd = (partStart = partEnd) + Math.floor(parts[++index].primitive.indices.length / 3);
          draws.push({ page, set, part: parts[index], place, firstCorner: this.count, cornerEnd: this.count });
        }
        for (let corner = 0; corner < 3; corner++)
          this.addCorner(parts[index], 3 * (triangle - partStart) + corner, grid, place);
        draws[draws.length - 1].cornerEnd = this.count;
      }
    }
    return next;
  }

  private addCorner(
    { primitive, material }: CardPart,
    index: number,
    { middle, texel, size }: CardGrid,
    place: PagePlace,
  ): void {
    const { positions, indices, uvs, colors } = primitive;
    const vertex = indices[index];
    const at = CORNER.length * this.count++;
    const floats = (this.floats = withRoom(this.floats, at + CORNER.length));
    for (let i = 0; i < 3; i++) {
      const axis = (place.axis + 1 + i) % 3;
      const inGrid = (positions[3 * vertex + axis] - middle[axis]) / texel[axis] + size[axis] / 2;
      floats[at + CORNER.place + i] = inGrid - place.corner[i];
      floats[at + CORNER.tint + i] = colors?.[4 * vertex + i] ?? 1;
    }
    for (let i = 0; i < 2 * CARD_MAPS.length; i++) {
      const set = uvs?.[material[CARD_MAPS[i >> 1]]?.uvSet ?? 0] ?? uvs?.[0];
      floats[at + CORNER.uvs + i] = set?.[2 * vertex + (i & 1)] ?? 0;
    }
  }
}
