/** How an instance's distance is found. A sphere is a capsule that is all caps. */
export const Form = { box: 0, plane: 1, sphere: 2, capsule: 2, cylinder: 3, mesh: 4 } as const;
