import type { GLTF } from '@gltf-transform/core';

export type Gltf = GLTF.IGLTF;

/** A range of bytes in a buffer. */
export interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

interface Extensible {
  extensions?: Record<string, unknown>;
}

/** An extension's object, whose fields are as unchecked as the rest of the file. */
export const extensionOf = <T>(owner: Extensible | undefined, name: string): T | undefined =>
  owner?.extensions?.[name] as T | undefined;

/** Follows a reference. `kind` is what the list holds, such as "mesh". */
export function lookUp<T>(list: readonly T[] | undefined, index: number | undefined, kind: string): T {
  const item = Number.isInteger(index) ? list?.[index as number] : undefined;
  if (!item) throw new Error(`it refers to ${kind} ${index}, which is out of range: it has ${list?.length ?? 0}`);
  return item;
}

/** How many morph weights a mesh has. */
export const targetCount = (mesh: GLTF.IMesh | undefined): number =>
  mesh?.primitives.reduce((most, { targets }) => Math.max(most, targets?.length ?? 0), 0) ?? 0;

/** Such as `mesh 2 ("Roof")`. */
export const label = (kind: string, index: number, name?: string): string =>
  name ? `${kind} ${index} ("${name}")` : `${kind} ${index}`;

/** A list as long as `fallback`, which stands in when there is none. */
export function numbers<T extends number[]>(value: unknown, fallback: [...T], field: string): T {
  if (value === undefined || value === null) return fallback;
  const list: unknown[] = Array.isArray(value) ? value.slice(0, fallback.length) : [];
  if (list.length === fallback.length && list.every(Number.isFinite)) return list as T;
  throw new Error(`${field} is not ${fallback.length} finite numbers`);
}

export function number(value: unknown, fallback: number, field: string): number {
  if (value === undefined || value === null) return fallback;
  if (!Number.isFinite(value)) throw new Error(`${field} is not a finite number`);
  return value as number;
}

export function wholeNumber(value: unknown, field: string): number {
  if (!Number.isInteger(value) || (value as number) < 0) throw new Error(`${field} is not a whole number`);
  return value as number;
}
