// A whole post-processing pass in one file: fog, from the colour and the G-buffer's depth.
import { CachedGroup, createGroup } from '../../../../../engine/graphics/webgpu/device/bindings.ts';
import { drawFullscreen } from '../../../../../engine/graphics/webgpu/device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../../../../engine/graphics/webgpu/device/fullscreen.ts';
import { perDevice } from '../../../../../engine/graphics/webgpu/device/per-device.ts';
import { RADIANCE_FORMAT } from '../../../../../engine/graphics/webgpu/passes/formats.ts';
import { DEPTH } from '../../../../../engine/graphics/webgpu/passes/gbuffer/gbuffer.ts';
import { COLOR } from '../../../../../engine/graphics/webgpu/passes/resources.ts';

const CODE = /* wgsl */ `
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var gBuffer: texture_2d<u32>;

// The fog is black, and lets half the light through each two metres.
@fragment
fn fog(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let texel = textureLoad(color, vec2u(pixel.xy), 0);
  let depth = bitcast<f32>(textureLoad(gBuffer, vec2u(pixel.xy), 0).x);
  return vec4f(texel.rgb * exp2(-0.5 * depth), texel.a);
}`;

const pipelineOf = perDevice((device) => fullscreenPipeline(device, CODE, RADIANCE_FORMAT));

export const fogPass = {
  stage: 'post',
  reads: [COLOR, DEPTH],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'postProcessing',
  create({ memory: { device } }) {
    const cached = new CachedGroup();
    return {
      encode(frame) {
        const pipeline = pipelineOf(device);
        const inputs = [frame.color.swap(), DEPTH.read(frame)];
        const group = cached.get(inputs, () => createGroup(device, pipeline.getBindGroupLayout(0), inputs));
        drawFullscreen(frame.encoder, frame.color.view, pipeline, group, frame.timer.pass('fog'));
      },
    };
  },
};
