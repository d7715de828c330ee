import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3Like } from '../../../engine/core/vec3.ts';
import type { RayFilter, RayScene } from '../../../engine/rays/ray-scene.ts';
import type { Pixel, Projection } from './projection.ts';
import type { Wire } from './wires.ts';

/** This colour lies under each stroke, so that the stroke shows against any picture. */
const SHADE = 'rgb(10 14 22 / 55%)';
const MARKER_RADIUS = 9;
const LABEL_HEIGHT = 16;
/** What stands behind a wall is drawn this faint, and this small. */
const [FAINT, SMALL] = [0.4, 0.65];
/** Surfaces within this many metres of a marker do not dim it, since they may be a lamp's own shade or a door's leaf. */
const CASING = 0.5;

const SEEN: RayFilter = { flag: 'visible', ignore: [] };

export interface Stroke {
  readonly width?: number;
  readonly opacity?: number;
  readonly dashed?: boolean;
}

/** Draws things that stand in the world on a flat canvas over its picture, for one frame. */
export class Sketch {
  /** What a click can select. */
  readonly targets: { tag: Element; pixel: Pixel }[] = [];

  private readonly labels: { text: string; color: string; pixel: Pixel; opacity: number }[] = [];

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    readonly projection: Projection,
    private readonly rays: RayScene,
  ) {
    pen.lineCap = pen.lineJoin = 'round';
  }

  /** Whether the eye sees a point, or comes within a margin of it. */
  sees(point: Vec3Like, margin = 0): boolean {
    const { rays, projection } = this;
    const eye = projection.eyeFor(point);
    const reach = vec3.distance(eye, point) - margin;
    const direction = vec3.towards([0, 0, 0], eye, point);
    return !(reach > 0 && rays.prepared && rays.anyHit(eye, direction, reach, SEEN));
  }

  opacityAt(point: Vec3Like): number {
    return this.sees(point, CASING) ? 1 : FAINT;
  }

  wires(wires: readonly Wire[], color: string, { width = 1.5, opacity = 1, dashed = false }: Stroke = {}): void {
    const { pen, projection } = this;
    pen.beginPath();
    for (const wire of wires) {
      let last: Pixel | undefined;
      for (let i = 1; i < wire.length; i++) {
        const line = projection.lineOf(wire[i - 1], wire[i]);
        if (!line) continue;
        const [from, to] = line;
        if (!last || Math.hypot(from[0] - last[0], from[1] - last[1]) > 0.01) pen.moveTo(...from);
        pen.lineTo(...(last = to));
      }
    }
    pen.setLineDash(dashed ? [4, 6] : []);
    pen.globalAlpha = opacity ** 2;
    this.stroke(SHADE, width + 1.5);
    pen.globalAlpha = opacity;
    this.stroke(color, width);
    pen.globalAlpha = 1;
    pen.setLineDash([]);
  }

  dot(pixel: Pixel, radius: number, color: string): void {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...pixel, radius, 0, 2 * Math.PI);
    this.stroke(SHADE, 2);
    pen.fillStyle = color;
    pen.fill();
  }

  /** A disc with a sign on it, by which a tag can be selected. */
  marker(tag: Element, point: Vec3Like, color: string, sign: Path2D): void {
    const { pen } = this;
    const pixel = this.inPicture(point);
    if (!pixel) return;
    this.targets.push({ tag, pixel });
    pen.save();
    pen.translate(...pixel);
    if (this.opacityAt(point) < 1) {
      pen.scale(SMALL, SMALL);
      pen.globalAlpha = 2 * FAINT;
    }
    this.dot([0, 0], MARKER_RADIUS, color);
    pen.strokeStyle = '#0b1020';
    pen.lineWidth = 1.4;
    pen.stroke(sign);
    pen.restore();
  }

  /** Labels are drawn last, and one that would cover another is left out. */
  label(point: Vec3Like, text: string, color: string, opacity = this.opacityAt(point)): void {
    const pixel = this.inPicture(point);
    if (pixel) this.labels.push({ text, color, pixel, opacity });
  }

  finish(): void {
    const { pen } = this;
    const taken: [left: number, right: number, top: number][] = [];
    pen.font = '500 11px system-ui, sans-serif';
    pen.textBaseline = 'middle';
    for (const { text, color, pixel, opacity } of this.labels.sort((a, b) => b.opacity - a.opacity)) {
      const width = pen.measureText(text).width + 10;
      const left = pixel[0] - width / 2;
      const isFree = (top: number): boolean =>
        taken.every((other) => other[0] > left + width || other[1] < left || Math.abs(other[2] - top) > LABEL_HEIGHT);
      const top = (opacity < 1 ? [0] : [0, 1, 2])
        .map((row) => pixel[1] + MARKER_RADIUS + 3 + row * (LABEL_HEIGHT + 2))
        .find(isFree);
      if (top === undefined) continue;
      taken.push([left, left + width, top]);
      pen.globalAlpha = Math.sqrt(opacity);
      pen.beginPath();
      pen.roundRect(left, top, width, LABEL_HEIGHT, 4);
      pen.fillStyle = 'rgb(10 14 22 / 78%)';
      pen.fill();
      pen.fillStyle = color;
      pen.fillText(text, left + 5, top + LABEL_HEIGHT / 2 + 0.5);
    }
    pen.globalAlpha = 1;
  }

  inPicture(point: Vec3Like): Pixel | null {
    const pixel = this.projection.pixelOf(point);
    return pixel && this.projection.holds(pixel) ? pixel : null;
  }

  private stroke(color: string, width: number): void {
    const { pen } = this;
    pen.strokeStyle = color;
    pen.lineWidth = width;
    pen.stroke();
  }
}
