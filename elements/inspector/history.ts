import { Signal } from '../../engine/core/signal.ts';
import { applyChange, type Change, type Value } from './change.ts';

/** An attribute as the page has it, and the inspector's part in that. */
interface State {
  readonly value: Value;
  readonly change: Change;
}

export interface Edit {
  readonly tag: Element;
  readonly name: string;
  readonly before: State;
  after: State;
  /** Called when it is taken back, to restore what a script had set by property. */
  readonly reverted?: () => void;
}

interface Touched {
  /** The attribute's text before the first edit. */
  readonly first: Value;
  saved: Change;
  now: Change;
}

/** The attributes that the inspector has written. What scripts write is the page's state, and is never saved. */
export class History {
  readonly changed = new Signal();

  private readonly done: Edit[] = [];
  private undone: Edit[] = [];
  private readonly touched = new Map<Element, Map<string, Touched>>();

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** For each tag that differs from the last save, the attributes that do. */
  get unsaved(): Map<Element, Map<string, Value>> {
    const unsaved = new Map<Element, Map<string, Value>>();
    for (const [tag, names] of this.touched) {
      for (const [name, { first, saved, now }] of names) {
        const value = applyChange(tag, name, now, first);
        if (value !== applyChange(tag, name, saved, first))
          unsaved.set(tag, (unsaved.get(tag) ?? new Map()).set(name, value));
      }
    }
    return unsaved;
  }

  /** For each tag that was ever edited, all that has been done to it since the page was loaded. */
  get changes(): Map<Element, Map<string, Change>> {
    return new Map(
      [...this.touched].map(([tag, names]) => [tag, new Map([...names].map(([name, { now }]) => [name, now]))]),
    );
  }

  /** Returns the function to call once the changes, as they are now, have been saved. */
  beginSave(): (leftOut: readonly Element[]) => void {
    const states = [...this.touched].flatMap(([tag, names]) =>
      [...names.values()].map((state) => ({ tag, state, change: state.now })),
    );
    return (leftOut) => {
      for (const { tag, state, change } of states) if (!leftOut.includes(tag)) state.saved = change;
      this.changed.emit();
    };
  }

  set(tag: Element, name: string, value: Value): void {
    const edit = this.begin(tag, name);
    if (value === edit.before.value) return;
    const isRestored = value === this.touched.get(tag)?.get(name)?.first;
    this.write(edit, (edit.after = { value, change: isRestored ? {} : { typed: value } }));
    this.commit(edit);
  }

  /** Begins an edit. A drag is one step to undo, however many values it passes through. */
  begin(tag: Element, name: string, reverted?: () => void): Edit {
    const before = { value: tag.getAttribute(name), change: this.touched.get(tag)?.get(name)?.now ?? {} };
    return { tag, name, before, after: before, reverted };
  }

  /** Shows the value, of which only the `dragged` numbers are the inspector's. */
  preview(edit: Edit, value: string, dragged: Change['dragged']): void {
    const { change } = edit.before;
    if (edit.after !== edit.before && value === edit.after.value) return;
    this.write(edit, (edit.after = { value, change: { ...change, dragged: { ...change.dragged, ...dragged } } }));
  }

  cancel(edit: Edit): void {
    if (edit.after !== edit.before) this.write(edit, (edit.after = edit.before));
  }

  commit(edit: Edit): void {
    if (edit.after === edit.before) return;
    this.done.push(edit);
    this.undone = [];
    this.changed.emit();
  }

  /** `undo` and `redo` return the tag that they changed. */
  undo(): Element | undefined {
    return this.move(this.done, this.undone, (edit) => edit.before);
  }

  redo(): Element | undefined {
    return this.move(this.undone, this.done, (edit) => edit.after);
  }

  private move(from: Edit[], to: Edit[], stateOf: (edit: Edit) => State): Element | undefined {
    const edit = from.pop();
    if (!edit) return undefined;
    to.push(edit);
    this.write(edit, stateOf(edit));
    return edit.tag;
  }

  private write({ tag, name, before, reverted }: Edit, state: State): void {
    const names = this.touched.get(tag) ?? new Map<string, Touched>();
    this.touched.set(tag, names);
    names.set(name, Object.assign(names.get(name) ?? { first: before.value, saved: {} }, { now: state.change }));
    if (state.value === null) tag.removeAttribute(name);
    else tag.setAttribute(name, state.value);
    if (state === before) reverted?.();
    this.changed.emit();
  }
}
