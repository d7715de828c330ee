import type { ParameterValue } from '../events/description.ts';
import { badValue } from '../events/read-fields.ts';
import type { Vec3Like } from '../../core/vec3.ts';

export function checkAmount(name: string, value: number): number {
  if (!(Number.isFinite(value) && value >= 0)) throw badValue(name, value, 'a number, 0 or more');
  return value;
}

export function checkPoint(name: string, value: Vec3Like): Vec3Like {
  if (value?.length !== 3 || !Number.isFinite(value[0]) || !Number.isFinite(value[1]) || !Number.isFinite(value[2]))
    throw badValue(name, value, 'three numbers');
  return value;
}

export function checkParameter(name: string, value: ParameterValue | null): ParameterValue | null {
  if (typeof name !== 'string' || !name) throw badValue("a parameter's name", name, 'some text');
  if (value !== null && typeof value !== 'string' && !Number.isFinite(value))
    throw badValue(`the parameter "${name}"`, value, 'a number, some text or null');
  return value;
}
