import { CachedGroup, createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { HISTORY_FORMAT, SITE_FORMAT, stageLayout } from './stages.ts';

/** A picture of up to this many pixels has a site in each. */
const FEWEST_SITES = 128 * 96;
const MOST_SITES = 1024 * 576;

/** The textures of sites.wgsl for one size of picture, and the groups of the passes between them. */
export class Sites {
  readonly stride: number;
  readonly size: [number, number];
  /** What the forward pass reads. */
  readonly result: GPUTextureView;
  /** The first pass of smoothing: from the occlusion alone, or from that with the area light. */
  readonly rowsOfOcclusion: GPUBindGroup;
  readonly rowsOfLight: GPUBindGroup;
  readonly columns: GPUBindGroup;

  private readonly textures: GPUTexture[] = [];
  private readonly occluded: GPUTextureView;
  private readonly occlusionGroup = new CachedGroup();
  private historyGroups: GPUBindGroup[] | null = null;

  constructor(
    private readonly memory: GpuMemory,
    private readonly job: GPUBuffer,
    readonly width: number,
    readonly height: number,
  ) {
    const pixels = width * height;
    this.stride = pixels <= FEWEST_SITES ? 1 : Math.max(2, Math.ceil(Math.sqrt(pixels / MOST_SITES)));
    this.size = [Math.ceil(width / this.stride), Math.ceil(height / this.stride)];
    const [occluded, rows, result] = [0, 1, 2].map(() => this.createView(SITE_FORMAT));
    this.occluded = occluded;
    this.result = result;
    this.rowsOfOcclusion = this.bind(occluded, rows);
    this.rowsOfLight = this.bind(result, rows);
    this.columns = this.bind(rows, result);
  }

  occlusion(gBuffer: GPUTextureView): GPUBindGroup {
    return this.occlusionGroup.get([gBuffer], () => this.bind(gBuffer, this.occluded));
  }

  /** Each call reads the history that the last one wrote. */
  nextAreaLight(): GPUBindGroup {
    if (!this.historyGroups) {
      const [a, b] = [0, 1].map(() => [0, 1].map(() => this.createView(HISTORY_FORMAT)));
      this.historyGroups = [a.concat(b), b.concat(a)].map((history) => this.bind(this.occluded, this.result, history));
    }
    return this.historyGroups.reverse()[0];
  }

  dispose(): void {
    this.memory.free(...this.textures);
  }

  private createView(format: GPUTextureFormat): GPUTextureView {
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.memory.texture({ label: 'detail', size: this.size, format, usage });
    this.textures.push(texture);
    return texture.createView();
  }

  private bind(source: GPUTextureView, result: GPUTextureView, history: GPUTextureView[] = []): GPUBindGroup {
    const { device } = this.memory;
    const layout = stageLayout(device, history.length > 0);
    return createGroup(device, layout, [{ buffer: this.job }, source, result, ...history]);
  }
}
