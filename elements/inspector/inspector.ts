import { attribute } from '../base/attribute.ts';
import { flag, textOf, type Converter } from '../base/converters.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import type { Editor } from './editor.ts';
import { GIZMOS, type Gizmo } from './host.ts';
import { takeCensus } from './save/census.ts';

const gizmos: Converter<Gizmo[]> = {
  expected: `all, none, or some of ${GIZMOS.join(', ')}`,
  parse(value) {
    const words =
      textOf(value)
        .toLowerCase()
        .match(/[^\s,]+/g) ?? [];
    const lists = words.map((word) => GIZMOS.filter((name) => [name, name.slice(0, -1), 'all'].includes(word)));
    return lists.every((list, i) => list.length || words[i] === 'none') ? [...new Set(lists.flat())] : undefined;
  },
};

const editorCode = new LazyModule(() => import('./editor.ts'));

/**
 * Shows a scene's tags, lights and sounds, edits them in place, and saves the edits into the page. F10 opens and
 * shuts it. Its code is fetched when it first opens.
 */
export class MeepInspector extends MeepElement {
  /** Whether it is shown. */
  @attribute(flag, false) open!: boolean;
  /** The kinds of gizmo to draw: `all`, `none`, or a list of their names. */
  @attribute(gizmos, [...GIZMOS]) show!: Gizmo[];

  private readonly editor = new LazyController(this, {
    module: editorCode,
    create: ({ Editor }): Editor => new Editor(this),
    wanted: (): boolean => this.open && this.isConnected,
    finished: (): void => this.valueChanged(),
    eager: true,
  });

  protected valueChanged(): void {
    this.editor.current?.follow();
  }

  protected override placementChanged(): void {
    this.valueChanged();
  }

  protected override activated(): void {
    addEventListener('keydown', this.onKey, true);
  }

  protected override released(): void {
    removeEventListener('keydown', this.onKey, true);
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'F10' || event.shiftKey || event.repeat || event.defaultPrevented) return;
    // Of several, the one in the scene that has focus answers, or else the first.
    const focused = event.composedPath().find((each) => each instanceof MeepElement)?.sceneForChildren;
    if (focused && this.scene && focused !== this.scene) return;
    event.preventDefault();
    // After a failure to load, there is nothing to shut, and the key tries again.
    this.open = this.toggleAttribute('open', !this.open || this.editor.failed);
  };
}

// The census is taken now, since an inspector may be added long after scripts have changed the page.
if (globalThis.document) takeCensus();

define('meep-inspector', MeepInspector);

declare global {
  interface HTMLElementTagNameMap {
    'meep-inspector': MeepInspector;
  }
}
