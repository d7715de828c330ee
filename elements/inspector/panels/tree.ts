import { make, section } from '../dom.ts';
import type { Panel } from './panel.ts';
import type { Session } from '../session.ts';
import { hintOf, labelOf, tagAround, tagsIn } from '../tags.ts';

/** In pixels. Only the rows in sight exist, so that a scene of any size opens at once, and that needs a fixed height. */
const ROW_HEIGHT = 22;
const SPARE_ROWS = 20;
/** A scene with no more tags than this starts with all of them in view. */
const FEW_TAGS = 60;

interface Row {
  readonly tag: Element;
  readonly depth: number;
  /** `null` for a tag with none inside. */
  readonly expanded: boolean | null;
}

/** The scene's tags, to select from. */
export class TagTree implements Panel {
  readonly element: HTMLElement;

  private readonly filter = make('input', { type: 'search', placeholder: 'Find a tag', ariaLabel: 'Find a tag' });
  private readonly window = make('div', { role: 'presentation' });
  private readonly list = make('div', { className: 'rows', role: 'tree', ariaLabel: 'Tags', tabIndex: 0 }, this.window);
  private readonly toggled = new WeakMap<Element, boolean>();
  private readonly startsExpanded: boolean;
  private rows: Row[] = [];
  private listed: readonly Element[] | null = null;
  private revealed: Element | null = null;
  /** What the rows were last drawn from. */
  private drawn = '';

  constructor(private readonly session: Session) {
    this.startsExpanded = session.tags.length <= FEW_TAGS;
    this.toggled.set(session.scene, true);
    this.element = section('tags', 'Tags', this.filter, this.list);
    this.list.style.setProperty('--row-height', `${ROW_HEIGHT}px`);
    this.filter.oninput = () => this.relist();
    this.list.onscroll = () => this.draw();
    this.list.onkeydown = (event) => this.onKey(event);
    // The list takes the clicks, since a row may be replaced between the press and the release.
    this.list.onclick = (event) => {
      const row = (event.target as Element).closest<HTMLElement>('[role=treeitem]');
      const { tag, expanded } = this.rows[Number(row?.dataset.index)] ?? {};
      if (tag && expanded !== null && (event.target as Element).matches('.twisty')) this.toggle(tag, !expanded);
      else if (tag) session.select(tag);
    };
  }

  refresh(): void {
    const { tags, selected } = this.session;
    const isNew = selected !== this.revealed;
    this.revealed = selected;
    for (let tag = selected; isNew && tag && (tag = tagAround(tag));) this.toggled.set(tag, true);
    if (isNew || tags !== this.listed) this.relist();
    if (isNew) this.scrollTo(this.rows.findIndex(({ tag }) => tag === selected));
    this.draw();
  }

  private relist(): void {
    const { scene, tags } = this.session;
    const wanted = this.filter.value.trim().toLowerCase();
    const rowsOf = (tag: Element, depth: number): Row[] => {
      const inner = tagsIn(tag);
      const expanded = inner.length ? (this.toggled.get(tag) ?? this.startsExpanded) : null;
      return [{ tag, depth, expanded }, ...(expanded ? inner.flatMap((each) => rowsOf(each, depth + 1)) : [])];
    };
    this.listed = tags;
    this.rows = wanted
      ? tags
          .filter((tag) => labelOf(tag).toLowerCase().includes(wanted))
          .map((tag) => ({ tag, depth: 0, expanded: null }))
      : rowsOf(scene, 0);
    this.draw();
  }

  private draw(): void {
    const { list, rows, window } = this;
    const { selected } = this.session;
    window.style.height = `${rows.length * ROW_HEIGHT}px`;
    const first = Math.max(Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const shown = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    const state = ({ tag, depth, expanded }: Row): unknown[] => [
      labelOf(tag),
      depth,
      expanded,
      tag === selected,
      tag.hasAttribute('hidden'),
    ];
    const drawn = JSON.stringify([first, shown.map(state)]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    window.style.paddingTop = `${first * ROW_HEIGHT}px`;
    window.replaceChildren(...shown.map((row, i) => this.elementOf(row, first + i)));
    if (shown.some(({ tag }) => tag === selected)) list.setAttribute('aria-activedescendant', 'selected-tag');
    else list.removeAttribute('aria-activedescendant');
  }

  private elementOf({ tag, depth, expanded }: Row, index: number): HTMLElement {
    const isSelected = tag === this.session.selected;
    const row = make(
      'div',
      { role: 'treeitem', ariaLevel: String(depth + 1), ariaSelected: String(isSelected) },
      make('span', { className: 'twisty' }),
      `${tag.localName} `,
      make('span', { className: 'hint' }, hintOf(tag)),
    );
    if (isSelected) row.id = 'selected-tag';
    if (expanded !== null) row.ariaExpanded = String(expanded);
    row.classList.toggle('concealed', tag.hasAttribute('hidden'));
    row.dataset.index = String(index);
    row.style.paddingInlineStart = `${12 * depth}px`;
    return row;
  }

  private toggle(tag: Element, expanded: boolean): void {
    this.toggled.set(tag, expanded);
    this.relist();
  }

  private scrollTo(index: number): void {
    const { list } = this;
    const top = index * ROW_HEIGHT;
    if (index >= 0) list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
  }

  private onKey(event: KeyboardEvent): void {
    const { rows, session } = this;
    const at = rows.findIndex(({ tag }) => tag === session.selected);
    const row: Row | undefined = rows[at];
    const step = { ArrowUp: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: rows.length - 1 }[event.key];
    if (event.key === 'ArrowRight' && row?.expanded === false) this.toggle(row.tag, true);
    else if (event.key === 'ArrowLeft' && row?.expanded) this.toggle(row.tag, false);
    else if (event.key === 'ArrowLeft' && row && row.tag !== session.scene) session.select(tagAround(row.tag));
    else if (step !== undefined && rows[step]) session.select(rows[step].tag);
    else return;
    event.preventDefault();
  }
}
