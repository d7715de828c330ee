import { messageOf } from '../../core/errors.ts';
import type { MapName, Material } from '../../graphics/materials/material.ts';
import type { Texture, TextureImage } from '../../graphics/materials/texture.ts';
import { decodeImage } from '../decode-image.ts';
import { LIMITS } from '../limits.ts';
import { freeImage, type BlockFormats } from '../texture-image.ts';
import { lookUp, type Gltf } from './json.ts';
import type { MaterialPlan } from './materials.ts';
import { resourceName, type Downloads } from './resources.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const MAX_FAILURES_LISTED = 3;

/** The images of one model, each loaded once. One that fails costs its texture, not the model. */
export class ModelImages {
  readonly loaded: TextureImage[] = [];

  readonly #embedded = new Map<number, Bytes>();
  readonly #requests = new Map<number, Promise<TextureImage>>();
  readonly #failures = new Set<string>();

  constructor(
    private readonly json: Gltf,
    buffers: readonly (Bytes | null)[],
    private readonly downloads: Downloads,
    private readonly blockFormats?: BlockFormats,
  ) {
    // Copied now, since the buffers are about to be moved to a worker.
    json.images?.forEach(({ bufferView }, index) => {
      if (bufferView === undefined) return;
      const { buffer, byteOffset = 0, byteLength } = lookUp(json.bufferViews, bufferView, 'buffer view');
      this.#embedded.set(index, buffers[buffer]?.slice(byteOffset, byteOffset + byteLength) ?? new Uint8Array());
    });
  }

  /** Every failure in one message. */
  get error(): string | null {
    const listed = [...this.#failures].sort().slice(0, MAX_FAILURES_LISTED);
    const more = this.#failures.size - listed.length;
    return [...listed, ...(more ? [`${more} more textures failed too`] : [])].join('; ') || null;
  }

  /** Loads a material's textures. It never rejects: a failure goes to `error`. */
  async complete({ factors, maps, texCoords, glossiness }: MaterialPlan): Promise<Material> {
    const textures: Partial<Record<MapName, Texture>> = {};
    const loads = maps.map(async ([slot, { sources, texCoord, sampling }]) => {
      const image = await this.#firstThatLoads(sources, slot === 'metalRoughMap' ? glossiness : null);
      if (image) textures[slot] = { image, uvSet: Math.max(texCoords.indexOf(texCoord), 0), ...sampling };
    });
    await Promise.all(loads);
    return { ...factors, ...textures };
  }

  free(): void {
    this.loaded.forEach(freeImage);
  }

  async #firstThatLoads(sources: readonly number[], glossiness: number | null): Promise<TextureImage | null> {
    let failure = '';
    for (const index of sources) {
      try {
        const image = await this.#request(index);
        if (glossiness === null) return image;
        if (image.kind !== 'bitmap') return null;
        const mark = (image.mark ?? 0) + 255 * glossiness;
        return this.#keep({ kind: 'bitmap', bitmap: roughnessFromGlossiness(image.bitmap, glossiness), mark });
      } catch (error) {
        const { uri, name } = lookUp(this.json.images, index, 'image');
        failure ||= `its ${resourceName('texture image', index, uri ?? name)} failed: ${messageOf(error)}`;
      }
    }
    this.#failures.add(failure);
    return null;
  }

  #request(index: number): Promise<TextureImage> {
    const request = this.#requests.get(index) ?? this.#load(index);
    this.#requests.set(index, request);
    return request;
  }

  async #load(index: number): Promise<TextureImage> {
    const { uri } = lookUp(this.json.images, index, 'image');
    const bytes = this.#embedded.get(index) ?? (uri && (await this.downloads.linked(uri, LIMITS.imageBytes)));
    if (!bytes) throw new Error('it has neither a URI nor a buffer view');
    return this.#keep(await decodeImage(bytes, this.downloads.signal, this.blockFormats));
  }

  #keep(image: TextureImage): TextureImage {
    this.loaded.push(image);
    return image;
  }
}

/** Turns a specular-glossiness map into a roughness map: a grey image of `1 - factor * alpha`. */
function roughnessFromGlossiness(map: ImageBitmap, factor: number): ImageBitmap {
  const canvas = new OffscreenCanvas(map.width, map.height);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('there is no memory left to convert it');
  const fill = (color: string, operation: GlobalCompositeOperation): void => {
    context.globalCompositeOperation = operation;
    context.fillStyle = color;
    context.fillRect(0, 0, map.width, map.height);
  };
  context.drawImage(map, 0, 0);
  fill(`rgb(0 0 0 / ${factor})`, 'source-in');
  fill('white', 'destination-over');
  return canvas.transferToImageBitmap();
}
