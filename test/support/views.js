// Views with any projection, and pictures of them in a render target that is a texture.
import * as mat4 from '../../engine/core/mat4.ts';
import { readTexture as readGlTexture } from '../../engine/graphics/webgl2/device/read-back.ts';
import { readTexture } from '../../engine/graphics/webgpu/device/readback.ts';
import { fromHalf } from '../../engine/core/half-float.ts';

export const poseAt = (eye, target) =>
  mat4.aim(
    mat4.identity(),
    eye,
    target.map((value, i) => value - eye[i]),
  );

/** A perspective projection whose picture has these edges a metre ahead. */
export function offAxis([left, bottom, right, top], near = 0.1) {
  const [width, height] = [right - left, top - bottom];
  const [x, y] = [(right + left) / width, (top + bottom) / height];
  return [2 / width, 0, 0, 0, 0, 2 / height, 0, 0, x, y, 0, -1, 0, 0, near, 0];
}

/** A parallel projection whose picture has these edges, in metres. */
export function orthographic([left, bottom, right, top], near, far) {
  const [width, height, depth] = [right - left, top - bottom, far - near];
  const [x, y] = [-(right + left) / width, -(top + bottom) / height];
  return [2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, 1 / depth, 0, x, y, far / depth, 1];
}

/** Draws views of a `<meep-scene>` into a new texture. Returns that texture's bytes, and each view's radiance. */
export async function drawViews(scene, views, [width, height]) {
  const { renderer, look, lazyParts } = scene.display;
  const target = renderer.createTarget();
  try {
    target.prepare(look);
    await lazyParts.settled();
    await target.prepared();
    // A frame is put off while a pipeline is compiled, and drawn again once that is ready.
    for (let draws = 0; !draws || lazyParts.loading; draws++) {
      await lazyParts.settled();
      await renderer.checked(() => target.draw({ views, look, width, height }));
    }
    const { data } = await (await renderer.reader(target)).readPixels();
    const radiance = [];
    for (const { color } of target.views) {
      const { width, height } = color.texture;
      const texels =
        renderer.kind === 'webgl2'
          ? await readGlTexture(renderer.device, color.texture, new Float32Array(4 * width * height))
          : Float32Array.from(new Uint16Array(await readTexture(renderer.device, color.texture, 8)), fromHalf);
      radiance.push({ width, height, data: texels.map((value) => value / color.preExposure) });
    }
    return { width, height, data, radiance };
  } finally {
    target.dispose();
  }
}

/** The values of a rectangle of a picture. */
export function crop({ width, data }, [x, y, columns, rows]) {
  const rowAt = (row) => [...data.subarray(4 * ((y + row) * width + x), 4 * ((y + row) * width + x + columns))];
  return Array.from({ length: rows }, (_, row) => rowAt(row)).flat();
}
