import { readLens } from '../../../engine/assets/gltf/cameras.ts';
import type { ModelCopy } from '../../../engine/assets/model.ts';
import { determinant } from '../../../engine/core/mat4.ts';
import { clamp } from '../../../engine/core/scalar.ts';
import type { MeepElement } from '../../base/meep-element.ts';
import type { LensSource } from '../camera.ts';

/** An orthographic lens needs a far plane. Without one, it is this many half heights of the picture beyond the near one. */
const ENDLESS_DEPTH = 1e4;
/** How far an orbit may zoom an orthographic lens, either way. */
const MOST_MAGNIFICATION = 1e3;

/** Gives the cameras in a `<meep-node>` the lens of its glTF camera, if it has one. */
export function fileLens(copy: ModelCopy, index: number, tag: MeepElement): LensSource | undefined {
  const { camera: atRest, name } = copy.model.nodes[index];
  if (!atRest) return undefined;
  const magnifications = new WeakMap<Element, number>();
  let warned = false;
  return (camera) => {
    if (camera.isWritten('fov')) return undefined;
    // glTF has a camera ignore the scale of the file's nodes. The page's scale changes the file's unit, though.
    const scale = Math.cbrt(Math.abs(determinant(copy.root.matrix))) || 1;
    const lens = readLens(copy.cameras?.get(atRest) ?? atRest, scale);
    if (typeof lens === 'string') {
      // A lens is read in the middle of a frame, where a listener must not run.
      if (!warned) queueMicrotask(() => tag.warn(`cannot give the lens of the camera on "${name}": ${lens}.`));
      warned = true;
      return undefined;
    }
    const near = camera.isWritten('near') ? camera.near : lens.near;
    const far = camera.isWritten('far') ? camera.far : lens.far;
    if (!lens.halfHeight) return { ...lens, near, far };
    const magnification = magnifications.get(camera) ?? 1;
    return {
      ...lens,
      near,
      far: far > near && far < Infinity ? far : near + ENDLESS_DEPTH * lens.halfHeight,
      halfHeight: lens.halfHeight / magnification,
      magnify: (factor) =>
        magnifications.set(camera, clamp(magnification * factor, 1 / MOST_MAGNIFICATION, MOST_MAGNIFICATION)),
    };
  };
}
