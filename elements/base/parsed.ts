import type { Scene } from '../../engine/scene/scene.ts';

/** Holds back a scene's `ready`, and all that is built from its geometry, until the parser has reached every tag. */
export function holdUntilParsed({ loading }: Scene): void {
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', loading.begin(), { once: true });
}
