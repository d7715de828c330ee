import { GlTexture, type Memory } from './device/resources.ts';
import type { Device } from './device/device.ts';

/** The HDR colour of one view, and the MSAA attachments that are resolved into it. */
export class ColorBuffer {
  /** What radiance is multiplied by as it is stored. */
  preExposure = 1;
  /** Its alpha is the share of the background that shows. */
  texture!: GlTexture;
  samples!: { readonly framebuffer: WebGLFramebuffer; readonly bytes: number; dispose(): void };

  constructor(
    private readonly device: Device,
    private readonly memory: Memory,
  ) {}

  resize(width: number, height: number): void {
    if (this.texture?.width === width && this.texture.height === height) return;
    const { gl, samples } = this.device;
    this.dispose();
    this.texture = this.memory.own(new GlTexture(gl, gl.RGBA16F, width, height));
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const attachments = [gl.RGBA16F, gl.DEPTH_COMPONENT32F].map((format, isDepth) => {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        isDepth ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0,
        gl.RENDERBUFFER,
        buffer,
      );
      return buffer;
    });
    const dispose = (): void => {
      gl.deleteFramebuffer(framebuffer);
      for (const buffer of attachments) gl.deleteRenderbuffer(buffer);
    };
    this.samples = this.memory.own({ framebuffer, bytes: 12 * width * height * (samples || 1), dispose });
  }

  /** Has the next draws go to the samples. */
  drawTo(): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.samples.framebuffer);
    gl.viewport(0, 0, this.texture.width, this.texture.height);
  }

  /** Copies the mean colour of each pixel's samples, or one of their depths, into a texture of the same size. */
  resolve(into = this.texture): void {
    const { gl } = this.device;
    const { width, height, format } = into.drawTo();
    const mask = format === gl.RGBA16F ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.samples.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST);
  }

  dispose(): void {
    this.memory.free(this.texture, this.samples);
  }
}
