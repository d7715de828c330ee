// Checked against the installed package's types.
import { audio, playSound, type Hit, type MeepScene } from 'meep-elements';
import type { AudioEmitter } from 'meep-elements/audio';
import {
  Body,
  openAcoustics,
  openSound,
  Scene,
  SceneProxy,
  WorldNode,
  type Object3DLike,
  type Propagation,
} from 'meep-elements/engine';
import * as extend from 'meep-elements/extend';
import type { SegmentedResourceBar } from 'meep-elements/segmented-resource-bar';
import type { MeepModel } from 'meep-elements/viewer';

const scene: MeepScene = document.createElement('meep-scene');
export const hit: Hit | null = scene.raycast([0, 0, 0], '0 0 -1');
export const model: MeepModel = document.createElement('meep-model');
export const emitter: AudioEmitter = document.createElement('audio-emitter');
export const bar: SegmentedResourceBar = document.createElement('segmented-resource-bar');
export const device: GPUDevice | null = document.createElement('sdf-proxy').device;
export const rate: number | undefined = audio.context?.sampleRate;
playSound('click.ogg').stop();

bar.value -= 10;
bar.value = '50%';
bar.markers = Float32Array.of(25, 75);
const box = document.createElement('meep-box');
box.position = '1 2 3';
export const [x, y, z]: [number, number, number] = box.position;
box.position = { x, y, z };
box.rotation = ['0.25turn', 0, 0];
box.size = 2;
box.color = 'teal';
box.shadows = 'off';
box.lookAt = scene;
box.texture = new URL('https://example.com/wood.png');
box.roughness *= 2;
box.roughness = '0.25';
box.roughness = undefined;
emitter.volume = '-6dB';
emitter.src = ['bell.ogg', 'bell.m4a'];
emitter.sound = { src: 'bell.ogg' };
emitter.rolloff = [
  [0, 1],
  [20, '-12dB'],
];
document.createElement('acoustic-door').between = ['#hall', box];
document.createElement('meep-material').color = 'red';
document.createElement('sdf-proxy').bounds = [
  [0, 0, 0],
  [1, 1, 1],
];
document.createElement('meep-inspector').show = ['lights'];

// @ts-expect-error It is no keyword.
scene.toneMapping = 'aces';
// @ts-expect-error A flag takes no number.
box.visible = 1;
// @ts-expect-error Nor does a position take just one.
box.position = 1;
// @ts-expect-error Text is read back as numbers.
export const written: string = box.position;

// @ts-expect-error A number is no ray.
scene.raycast(1);

declare const camera: Object3DLike;
const acoustics = await openAcoustics({ listener: camera });
export const heard: Propagation = await acoustics.hear([0, 0, 0]);

// @ts-expect-error There is no such material.
acoustics.add(camera, { material: 'cheese' });

class Ramp extends extend.MeshElement {
  static override doubleSided = true;
  static override attributes = {
    rise: { converter: extend.number({ min: 0 }), default: 1 },
    trim: { converter: extend.either(extend.color, extend.keyword(['none'])), default: 'none' },
  };
  declare rise: number;

  override geometry(): extend.Mesh {
    return extend.createMesh({ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, this.rise, -1), normals: 'smooth' });
  }

  override changed(property: string): void {
    if (property === 'trim') this.color = 'teal';
  }

  override frame(time: number): void {
    this.position = [Math.sin(time), 0, 0];
    this.reshape();
  }
}
extend.define('my-ramp', Ramp);
extend.define('my-marker', class extends extend.PlacedElement {});
export const shape: extend.MeshElement = box;
// @ts-expect-error It extends none of the kit's classes.
extend.define('my-div', HTMLDivElement);
// @ts-expect-error Only `createMesh` takes arrays.
export const arrays: ReturnType<Ramp['geometry']> = { positions: [0, 0, 0] };

const own = new Scene(document.createElement('canvas'));
own.display.resize(640, 360);
own.setState({ onScreen: true });
const node = Object.assign(new WorldNode(), { parent: own.world });
new Body(node, { geometry: { kind: 'sphere', radius: 0.5 } }).dispose();
(await openSound(scene.engine)).play('click.ogg', { at: node });
export const distance: number = await new SceneProxy(own, { resolution: 32 }).distanceAt([0, 0, 0]);
// @ts-expect-error The renderer is not public.
void own.display.renderer;
// @ts-expect-error Nor are the systems of a tag's scene.
void scene.engine.system;
