/** Whether two lists differ in length or in any item. NaN equals itself, so that it does not count as a change. */
export const differ = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length !== b.length || a.some((item, i) => !Object.is(item, b[i]));
