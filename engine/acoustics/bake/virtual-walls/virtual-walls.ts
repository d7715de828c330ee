import type { Bands } from '../../../core/bands.ts';
import { identityOf } from '../../../core/identity.ts';
import * as mat4 from '../../../core/mat4.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { AcousticMaterial } from '../../../world/acoustic-material.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { cornersOf, divide, liningOf, meshOf, panelOn, panelRecord, SQUARE_MESH } from './panel.ts';
import type { RoomVolume } from '../../openings/room-volume.ts';

/** One virtual wall. Its record is replaced only when it has changed, so that the bake sees no edit otherwise. */
class Face {
  record: BodyRecord | null = null;
  private description = '';

  update(panel: mat4.Mat4, neighbours: readonly RoomVolume[], material: AcousticMaterial): void {
    const whole = cornersOf(panel);
    let parts: (readonly Vec3[])[] = [whole];
    for (const room of neighbours) parts = parts.flatMap((part) => divide(part, room).outside);
    const uncut = parts[0] === whole;
    const description = String([panel, uncut || parts, material.absorption]);
    if (description === this.description) return;
    this.description = description;
    const inverse = mat4.identity();
    mat4.invertAffine(inverse, panel);
    const toOwn = (corner: Vec3): Vec3 => mat4.transformPoint([0, 0, 0], inverse, corner).with(1, 0) as Vec3;
    const mesh = uncut ? SQUARE_MESH : meshOf(parts.map((part) => part.map(toOwn)));
    this.record = parts.length ? panelRecord(identityOf(this), panel, mesh, material) : null;
  }
}

/**
 * The walls that a bake gives a room that has none: its six faces, less what lies in its neighbours. Each is a body of
 * its own, so that an edit disturbs few probes.
 */
export class VirtualWalls {
  private readonly faces = Array.from({ length: 6 }, () => new Face());

  get records(): BodyRecord[] {
    return this.faces.flatMap(({ record }) => record ?? []);
  }

  update(room: RoomVolume, neighbours: readonly RoomVolume[], air: Readonly<Bands>): void {
    const lining = liningOf(room, air);
    // The cuts must not depend on the order of the tags.
    const ordered = neighbours.toSorted(({ bounds: a }, { bounds: b }) =>
      a.reduce((order, own, i) => order || own - b[i], 0),
    );
    this.faces.forEach((face, index) => face.update(panelOn(room, room.box, index), ordered, lining));
  }
}

export const isOpenAir = ({ preset }: RoomVolume): boolean => preset.absorption.every((share) => share === 1);

/** False for a room that sends nothing back, and for one that lies all within another. */
export const canHaveVirtualWalls = (room: RoomVolume, larger: readonly RoomVolume[]): boolean =>
  !isOpenAir(room) && !larger.some((other) => other.encloses(room));
