import { Signal } from '../../engine/core/signal.ts';

type Value = string | null;

export interface Edit {
  readonly tag: Element;
  readonly name: string;
  readonly before: Value;
  after: Value;
}

/** The attributes that the inspector has written. What scripts write is the page's state, and is never saved. */
export class History {
  readonly changed = new Signal();

  private readonly done: Edit[] = [];
  private undone: Edit[] = [];
  private readonly touched = new Map<Element, Map<string, { first: Value; saved: Value; now: Value }>>();

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** How many attributes differ from the last save. */
  get unsaved(): number {
    return [...this.touched.values()].flatMap((names) => [...names.values()].filter(({ saved, now }) => saved !== now))
      .length;
  }

  /** For each tag that was ever edited, the attributes that now differ from what they were at first. */
  get changes(): Map<Element, Map<string, Value>> {
    return new Map(
      [...this.touched].map(([tag, names]) => [
        tag,
        new Map([...names].flatMap(([name, { first, now }]) => (first === now ? [] : [[name, now]]))),
      ]),
    );
  }

  /** Returns the function to call once the changes, as they are now, have been saved. */
  beginSave(): (unsaved: readonly Element[]) => void {
    const states = [...this.touched].flatMap(([tag, names]) =>
      [...names.values()].map((state) => ({ tag, state, value: state.now })),
    );
    return (unsaved) => {
      for (const { tag, state, value } of states) if (!unsaved.includes(tag)) state.saved = value;
      this.changed.emit();
    };
  }

  set(tag: Element, name: string, value: Value): void {
    const edit = this.begin(tag, name);
    this.preview(edit, value);
    this.commit(edit);
  }

  /** For a drag, which is one step however many values it passes through. */
  begin(tag: Element, name: string): Edit {
    const before = tag.getAttribute(name);
    return { tag, name, before, after: before };
  }

  preview(edit: Edit, value: Value): void {
    if (value === edit.after) return;
    edit.after = value;
    this.write(edit, value);
  }

  commit(edit: Edit): void {
    if (edit.after === edit.before) return;
    this.done.push(edit);
    this.undone = [];
    this.changed.emit();
  }

  /** Each returns the tag that it changed. */
  undo(): Element | undefined {
    return this.move(this.done, this.undone, (edit) => edit.before);
  }

  redo(): Element | undefined {
    return this.move(this.undone, this.done, (edit) => edit.after);
  }

  private move(from: Edit[], to: Edit[], valueOf: (edit: Edit) => Value): Element | undefined {
    const edit = from.pop();
    if (!edit) return undefined;
    to.push(edit);
    this.write(edit, valueOf(edit));
    return edit.tag;
  }

  private write({ tag, name, before }: Edit, value: Value): void {
    const names = this.touched.get(tag) ?? new Map();
    this.touched.set(tag, names);
    names.set(name, Object.assign(names.get(name) ?? { first: before, saved: before }, { now: value }));
    if (value === null) tag.removeAttribute(name);
    else tag.setAttribute(name, value);
    this.changed.emit();
  }
}
