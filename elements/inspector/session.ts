import { Signal } from '../../engine/core/signal.ts';
import type { MeepScene } from '../scene/scene.ts';
import { History } from './history.ts';
import { guardEdits } from './save/leaving.ts';
import { allTags } from './tags.ts';

export const TOOLS = ['position', 'rotation', 'scale'] as const;
/** Each tool is named for the attribute that it writes. */
export type Tool = (typeof TOOLS)[number];

/** What the parts of an inspector share about one scene. It outlasts shutting and opening, and the inspector itself. */
export class Session {
  readonly history = new History();
  /** The selection or the tool has changed. */
  readonly changed = new Signal();
  selected: Element | null = null;
  tool: Tool = 'position';
  snapping = true;
  /** The snapping step of each tool, in metres, degrees and factors. */
  readonly steps: Record<Tool, number> = { position: 0.1, rotation: 15, scale: 0.1 };

  private found: Element[] | null = null;

  constructor(readonly scene: MeepScene) {
    guardEdits(this.history, scene);
  }

  /** The scene and every tag in it. */
  get tags(): readonly Element[] {
    return (this.found ??= allTags(this.scene));
  }

  /** Call it when tags may have come or gone. */
  forgetTags(): void {
    this.found = null;
    if (this.selected && !this.selected.isConnected) this.select(null);
  }

  select(tag: Element | null): void {
    this.selected = tag;
    this.changed.emit();
  }

  use(tool: Tool): void {
    this.tool = tool;
    this.changed.emit();
  }

  undo(): void {
    this.reveal(this.history.undo());
  }

  redo(): void {
    this.reveal(this.history.redo());
  }

  private reveal(tag: Element | undefined): void {
    if (tag?.isConnected) this.select(tag);
  }
}
