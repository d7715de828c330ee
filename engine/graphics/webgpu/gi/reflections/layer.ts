import type { GpuMemory } from '../../device/memory.ts';
import type { Batch, Draw } from '../../gpu-scene/batches.ts';
import { ForwardShader, type Technique } from '../../passes/forward-pipelines.ts';
import { Attachments } from '../../passes/gbuffer/attachments.ts';
import type { PassFrame } from '../../passes/pass.ts';
import { PingPong } from '../screen/textures.ts';
import code from './draw.wgsl';

const GLOSS_FORMAT = 'rgba32uint';
export const RESULT_FORMAT = 'rg32uint';

/** The surfaces of a view whose reflections are traced together: the opaque ones, or the nearest see-through ones. */
export class Layer {
  readonly means: PingPong;
  size = [1, 1];

  private readonly attachments: Attachments;
  /** What it last drew depended on this. */
  private drawn = '';

  constructor(
    private readonly memory: GpuMemory,
    readonly isGlass: boolean,
  ) {
    this.attachments = new Attachments(memory, 'gloss buffer', [GLOSS_FORMAT]);
    this.means = new PingPong(memory, 'reflections', RESULT_FORMAT);
    this.attachments.fit(this.size);
  }

  get gloss(): GPUTextureView {
    return this.attachments.views[0];
  }

  /** Fills its gloss buffer, unless that would come out as it is. It takes no memory until it has something to draw. */
  draw(frame: PassFrame, draws: readonly Draw[], size: number[]): void {
    const drawn = draws.length ? `${draws.length} ${size.join()}` : '';
    if (drawn === this.drawn && !(drawn && (frame.changed || frame.view.drawn))) return;
    this.drawn = drawn;
    if (drawn) this.attachments.fit((this.size = size));
    const pass = frame.encoder.beginRenderPass({ ...frame.timer.pass('gloss'), ...this.attachments.descriptor });
    new ForwardShader(this.memory.device, frame, [{ code }]).draw(pass, draws, (batch) => this.techniquesOf(batch));
    pass.end();
  }

  dispose(): void {
    this.attachments.dispose();
    this.means.dispose();
  }

  private techniquesOf({ style }: Batch): Technique[] {
    const constants = { BLENDS: Number(this.isGlass), GLASS: Number(style.coverage === 'glass') };
    return style.mode === 'triangles' ? [{ entry: 'Gloss', format: GLOSS_FORMAT, constants }] : [];
  }
}
