// What the built-in tags stand on, for a page's own. It defines no tag itself.
export { PlacedElement } from '../base/placed-element.ts';
export { MeshElement } from '../scene/mesh-element.ts';
export { define } from './define-tag.ts';
export { createMesh, type MeshData } from '../../engine/world/checked-mesh.ts';

export { color, type Color } from '../base/color.ts';
export { angle, either, flag, integer, keyword, number, text, time, url, vector } from '../base/converters.ts';

export type { AttributeDeclaration } from '../base/placed-element.ts';
export type { Converter } from '../base/converters.ts';
export type { Mesh } from '../../engine/world/mesh.ts';
export type { Shape } from '../../engine/world/shape.ts';
