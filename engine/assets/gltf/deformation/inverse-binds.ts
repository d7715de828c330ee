import { identity, type Mat4 } from '../../../core/mat4.ts';

/** Returns the inverse bind matrix of each joint. An error's message continues a sentence that names the mesh. */
export function inverseBindsOf(jointCount: number, stored: Float32Array | undefined): Mat4[] {
  if (!jointCount) throw new Error('has a skin with no joints');
  if (stored && stored.length < jointCount * 16) throw new Error('has fewer inverse bind matrices than joints');
  return Array.from({ length: jointCount }, (_, i) =>
    stored ? [...stored.subarray(i * 16, i * 16 + 16)] : identity(),
  );
}
