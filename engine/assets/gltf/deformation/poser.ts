// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#skins and #morph-targets
import * as mat4 from '../../../core/mat4.ts';
import { deform } from '../../../world/deformation.ts';
import { firstNonFinite, readFloats, type Accessor } from '../geometry/accessor.ts';
import type { MeshRequest, SkinPose } from '../geometry/job.ts';
import type { Poser } from '../geometry/primitive.ts';
import { inverseBindsOf } from './inverse-binds.ts';
import { packDeformation, type Influences } from './pack.ts';

/** The attributes that move when morph weights are animated. Targets of any other are applied once, at rest. */
const DEFORMED = ['POSITION', 'NORMAL', 'TANGENT'];

export function createPoser({ weights, morphs, skin }: MeshRequest, accessors: readonly Accessor[]): Poser {
  const palette = skin ? jointPalette(skin, accessors) : [];
  return {
    morph({ targets }, read, semantic, size, values) {
      if (morphs && DEFORMED.includes(semantic)) return;
      targets?.forEach((target, index) => {
        const weight = weights[index];
        const offsets = weight && read(target, semantic, size);
        if (!offsets) return;
        // A target has no component for a tangent's handedness.
        const moved = accessors[target[semantic]].size;
        for (let i = 0; i < values.length; i++)
          if (i % size < moved && Number.isFinite(offsets[i])) values[i] += offsets[i] * weight;
      });
    },
    deform(source, read, vertices) {
      const influences: Influences[] = [];
      for (let set = 0; skin; set++) {
        const [joints, weights] = ['JOINTS', 'WEIGHTS'].map((name) => read(source.attributes, `${name}_${set}`, 4));
        if (!joints || !weights) break;
        influences.push({ joints, weights });
      }
      const targets = ((morphs && source.targets) || []).map((target) =>
        [vertices.positions, vertices.normals, vertices.tangents].map((base, i) => {
          const offsets = base && read(target, DEFORMED[i], 3);
          return offsets && zeroNonFinite(offsets);
        }),
      );
      if (!skin && !targets.length) return undefined;
      const deformation = packDeformation(vertices, influences, palette.length, targets);
      deform(deformation, palette, weights, vertices);
      return deformation;
    },
  };
}

function jointPalette({ joints, inverseBindMatrices }: SkinPose, accessors: readonly Accessor[]): mat4.Mat4[] {
  const stored = inverseBindMatrices === undefined ? undefined : readFloats(accessors[inverseBindMatrices]);
  return inverseBindsOf(joints.length, stored).map((inverse, index) => mat4.multiply([], joints[index], inverse));
}

function zeroNonFinite(values: Float32Array): Float32Array {
  return firstNonFinite(values) >= 0 ? values.map((value) => (Number.isFinite(value) ? value : 0)) : values;
}
