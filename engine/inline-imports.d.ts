// The imports that scripts/tooling/inline.mjs turns into strings.

/** A shader with its `#import`s resolved. */
declare module '*.wgsl' {
  const source: string;
  export default source;
}

/** A shader's own declarations in GLSL, for graphics/webgl2/link.ts. */
declare module '*.wgsl?glsl' {
  const source: string;
  export default source;
}

/** A module and all that it imports as one classic script, for a worker or a worklet. */
declare module '*?bundle' {
  const source: string;
  export default source;
}

/** It is defined only in a `?bundle`, which leaves out the code that a test of `typeof IN_WORKER` rules out. */
declare const IN_WORKER: true | undefined;

/** An AssemblyScript entry compiled to WebAssembly, in hexadecimal, which gzips a fifth smaller than base64. */
declare module '*?assembly' {
  const hex: string;
  export default hex;
}

declare module '*?base64' {
  const base64: string;
  export default base64;
}

declare module '*?text' {
  const text: string;
  export default text;
}
