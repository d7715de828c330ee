import type { MeepElement } from '../base/meep-element.ts';

export const GIZMOS = ['emitters', 'lights', 'ranges', 'rooms', 'portals', 'doors', 'probes', 'paths'] as const;
export type Gizmo = (typeof GIZMOS)[number];

/** What the inspector's lazy code needs of its tag. */
export interface InspectorHost extends MeepElement {
  open: boolean;
  show: Gizmo[];
}
