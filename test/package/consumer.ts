// Checked against the installed package's types.
import { audio, playSound, type Hit, type MeepScene } from 'meep-elements';
import type { AudioEmitter } from 'meep-elements/audio';
import { openAcoustics, type Object3DLike, type Propagation } from 'meep-elements/engine';
import type { SegmentedResourceBar } from 'meep-elements/segmented-resource-bar';

const scene: MeepScene = document.createElement('meep-scene');
export const hit: Hit | null = scene.raycast([0, 0, 0], '0 0 -1');
export const emitter: AudioEmitter = document.createElement('audio-emitter');
export const bar: SegmentedResourceBar = document.createElement('segmented-resource-bar');
export const device: GPUDevice | null = document.createElement('sdf-proxy').device;
export const rate: number | undefined = audio.context?.sampleRate;
playSound('click.ogg').stop();

// @ts-expect-error A number is no ray.
scene.raycast(1);

declare const camera: Object3DLike;
const acoustics = await openAcoustics({ listener: camera });
export const heard: Propagation = await acoustics.hear([0, 0, 0]);

// @ts-expect-error There is no such material.
acoustics.add(camera, { material: 'cheese' });
