import { airAbsorption } from '../../engine/acoustics/direct/air.ts';
import { FloorPlan, type Room } from '../../engine/acoustics/openings/floor-plan.ts';
import { ROOM_PRESETS, sabineDecay, worldSize, type RoomPresetName } from '../../engine/acoustics/openings/presets.ts';
import type { Bands } from '../../engine/core/bands.ts';
import { messageOf } from '../../engine/core/errors.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { attribute } from '../base/attribute.ts';
import { boxSize, keyword } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';

const scenesWithRooms = new WeakSet<Scene>();

/** An invisible box of air. Where two overlap, sound passes from one to the other. */
export class AcousticRoom extends PlacedElement {
  /** Width, height and depth, in metres. */
  @attribute(boxSize, [1, 1, 1]) size!: Vec3;
  /** Says how much its surfaces and its air absorb. */
  @attribute(keyword(Object.keys(ROOM_PRESETS) as RoomPresetName[]), 'default') preset!: RoomPresetName;

  /** @internal */
  readonly room: Room = this;
  /** @internal */
  readonly node = this.worldNode;
  private plan: FloorPlan | null = null;

  constructor() {
    super();
    this.worldNode.observe({ nodeChanged: () => this.plan?.roomsChanged.emit() });
  }

  /** Sabine's estimate of the seconds that a sound in it takes to fall by 60 dB, by band; 0 outdoors. */
  get rt60(): Bands {
    const air = airAbsorption(Soundscape.of(this.scene).environment.air);
    return sabineDecay(worldSize(this.size, this.worldNode.matrix), ROOM_PRESETS[this.preset], air);
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    this.plan?.roomsChanged.emit();
    this.fetchRooms();
  }

  protected override placementChanged(): void {
    const { scene } = this;
    this.plan?.rooms.delete(this);
    super.placementChanged();
    this.plan = scene && scene.system(FloorPlan);
    this.plan?.rooms.add(this);
    this.plan?.roomsChanged.emit();
    this.fetchRooms();
  }

  /** One room fetches the code for all in its scene. If that fails, any of them may ask again. */
  private fetchRooms(): void {
    const { scene } = this;
    if (!scene || scenesWithRooms.has(scene)) return;
    scenesWithRooms.add(scene);
    const joined = Promise.all([
      import('../../engine/acoustics/openings/scene-rooms.ts'),
      import('../../engine/audio/playback/hearing/acoustic-hearing.ts'),
    ]).then(([{ SceneRooms }, { AcousticHearing }]) => {
      scene.system(AcousticHearing);
      scene.system(SceneRooms);
    });
    scene.loading.track(joined).catch((error: unknown) => {
      scenesWithRooms.delete(scene);
      this.fail(`could not load: ${messageOf(error)}.`);
    });
  }
}

define('acoustic-room', AcousticRoom);

declare global {
  interface HTMLElementTagNameMap {
    'acoustic-room': AcousticRoom;
  }
}
