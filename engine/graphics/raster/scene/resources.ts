/** Records of 4-byte numbers on the GPU, for shaders to read. */
export interface Records<Buffer = unknown> {
  readonly buffer: Buffer;
  /** Returns true when the buffer was replaced, and so is empty. */
  reserve(bytes: number): boolean;
  /** Writes a range of elements to the same place in the buffer. */
  write(data: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>, from: number, to: number): void;
}

/** The types in which one back end holds a scene. What both share only passes them on. */
export interface Resources {
  readonly device: unknown;
  readonly pass: unknown;
  readonly records: unknown;
  readonly slots: unknown;
  readonly mesh: { readonly indexCount: number };
  readonly maps: { dispose(): void };
  readonly extended: { dispose(): void };
  readonly partial: unknown;
  readonly pulling: unknown;
}
