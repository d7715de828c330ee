const largestSides = new WeakMap<WebGL2RenderingContext, number>();

/** How often an image must be halved to fit. Some phones take no texture over 4,096 texels. */
export function halvingsFor(gl: WebGL2RenderingContext, width: number, height: number): number {
  if (!largestSides.has(gl)) largestSides.set(gl, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  return Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / (largestSides.get(gl) as number))));
}
