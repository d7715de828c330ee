// Checked against the installed package's types.
import { audio, playSound, type Hit, type MeepScene } from 'meep-elements';
import type { AudioEmitter } from 'meep-elements/audio';
import { openAcoustics, type Object3DLike, type Propagation } from 'meep-elements/engine';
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
