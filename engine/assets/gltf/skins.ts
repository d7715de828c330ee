// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#skins
import * as mat4 from '../../core/mat4.ts';
import type { WorldNode } from '../../world/node.ts';
import type { Skin } from '../../world/rig.ts';
import { DerivedNode } from '../derived-node.ts';
import type { ModelCopy } from '../model.ts';
import { inverseBindsOf } from './deformation/inverse-binds.ts';
import type { GltfFeature, GltfFile } from './feature.ts';
import type { SkinPose } from './geometry/job.ts';
import { checkDepth, type Hierarchy } from './hierarchy.ts';
import { lookUp } from './json.ts';
import { chain } from './transforms.ts';

interface PlannedSkin extends SkinPose {
  /** The glTF indices of the joints. */
  readonly nodes: readonly number[];
  /** Where its inverse bind matrices are in `GeometryPlan.accessors`, or -1 if it has none. */
  readonly accessor: number;
}

export const feature: GltfFeature = (file) => {
  const { json, placed, poses } = file;
  const matrixOf = nodeMatrices(file.hierarchy);
  const byIndex = new Map<number, PlannedSkin>();
  const skins = placed.map(({ source: { mesh, skin } }, place) => {
    if (mesh === undefined || skin === undefined) return null;
    if (!lookUp(json.meshes, mesh, 'mesh').primitives.some(({ attributes }) => 'JOINTS_0' in attributes)) return null;
    const planned = byIndex.get(skin) ?? planSkin(file, skin, matrixOf);
    byIndex.set(skin, planned);
    return (poses[place].skin = planned);
  });
  return ({ nodes }, { accessors }) =>
    skins.forEach((planned, place) => {
      const { mesh } = nodes[place];
      if (!planned || !mesh) return;
      const skin = readSkin(file, planned, accessors[planned.accessor], place);
      nodes[place].mesh = { ...mesh, skin, createBase: (copy, index) => skinBase(copy, index, skin) };
    });
};

/** Gives the matrix from a node's space to the model's, whether or not the node is in the scene, as a joint need not be. */
function nodeMatrices(hierarchy: Hierarchy): (index: number) => mat4.Mat4 {
  const matrices = new Map<number, mat4.Mat4>();
  return function matrixOf(index: number, depth = 1): mat4.Mat4 {
    let matrix = matrices.get(index);
    if (!matrix) {
      checkDepth(depth);
      const parent = hierarchy.parentOf(index);
      matrix = chain(
        parent === undefined ? mat4.identity() : matrixOf(parent, depth + 1),
        hierarchy.transformOf(index),
      );
      matrices.set(index, matrix);
    }
    return matrix;
  };
}

function planSkin({ json, geometry }: GltfFile, index: number, matrixOf: (index: number) => mat4.Mat4): PlannedSkin {
  const { joints: nodes, inverseBindMatrices } = lookUp(json.skins, index, 'skin');
  const accessor = inverseBindMatrices === undefined ? -1 : geometry.addAccessor(inverseBindMatrices);
  return { nodes, joints: nodes.map((joint) => matrixOf(joint)), inverseBindMatrices, accessor };
}

/** The skin of the node at `place`. Its anchor is the nearest ancestor that the node and all the joints share. */
function readSkin(
  { hierarchy, placed }: GltfFile,
  { nodes, joints: matrices }: PlannedSkin,
  storedInverses: Float32Array | undefined,
  place: number,
): Skin {
  const joints = nodes.map((node) => hierarchy.placesOf(node)[0] ?? -1);
  let anchor = place;
  for (let joint of joints) {
    // Parents come before their children.
    while (joint !== anchor) {
      if (joint > anchor) joint = placed[joint].parent;
      else anchor = placed[anchor].parent;
    }
  }
  while (anchor >= 0 && !mat4.invertAffine([], placed[anchor].matrix)) anchor = placed[anchor].parent;
  const inverseBinds = inverseBindsOf(joints.length, storedInverses);
  const restPalette = matrices.map((matrix, i) => mat4.multiply([], matrix, inverseBinds[i]));
  return { joints, inverseBinds, restPalette, anchor, anchorAtRest: placed[anchor]?.matrix ?? mat4.identity() };
}

/** A skin is in the model's space already. From there it goes with its anchor, and wherever links take its node. */
function skinBase(copy: ModelCopy, index: number, { anchor, anchorAtRest }: Skin): WorldNode {
  const node = copy.nodes[index];
  const base = new DerivedNode(() => {
    const undo = mat4.identity();
    const unlinked = mat4.identity();
    for (let at = index; at !== anchor; at = copy.model.nodes[at].parent) {
      const { position, rotation, scale } = copy.poseOf(at);
      mat4.multiply(unlinked, mat4.compose([], position, rotation, scale), unlinked);
    }
    const follows = mat4.invertAffine(undo, mat4.multiply([], anchorAtRest, unlinked));
    if (!follows) mat4.invertAffine(undo, anchorAtRest);
    return mat4.multiply([], (follows ? node : (copy.nodes[anchor] ?? copy.root)).matrix, undo);
  });
  return Object.assign(base, { parent: node });
}
