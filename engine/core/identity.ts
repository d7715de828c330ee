const numbers = new WeakMap<object, number>();
let next = 1;

/** A number that stands for an object in a string key. */
export function identityOf(object: object): number {
  if (!numbers.has(object)) numbers.set(object, next++);
  return numbers.get(object) as number;
}
