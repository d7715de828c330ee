import { attributesOf, type AttributeSpec } from '../../base/attribute.ts';
import { AttributeElement } from '../../base/attribute-element.ts';
import { flag } from '../../base/converters.ts';
import { make, note, section } from '../dom.ts';
import type { Panel } from './panel.ts';
import type { Session } from '../session.ts';
import { labelOf } from '../tags.ts';

/** A parsed value as an attribute would have it, or nothing if it has no short form. */
function textFor(value: unknown): string {
  if (Array.isArray(value)) return value.map(textFor).join(' ');
  if (typeof value === 'number') return String(Number(value.toPrecision(5)));
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return typeof value === 'string' ? value : '';
}

function choicesOf(expected: string): string[] {
  if (expected.startsWith(flag.expected)) return ['on', 'off'];
  return /one of ([a-z, -]+?)(, or |$)/.exec(expected)?.[1].split(', ') ?? [];
}

/** One attribute of a tag. An empty input is an absent attribute, and shows the value that then holds. */
class AttributeRow {
  readonly element: HTMLElement;

  private readonly input: HTMLInputElement;
  private readonly complaint = make('p', { className: 'complaint', role: 'alert' });

  constructor(
    private readonly session: Session,
    private readonly tag: Element,
    private readonly name: string,
    private readonly spec: AttributeSpec | undefined,
  ) {
    const expected = (name === 'hidden' ? flag : spec?.converter)?.expected ?? '';
    const input = (this.input = make('input', { name, title: expected, spellcheck: false, autocomplete: 'off' }));
    const choices = choicesOf(expected).map((value) => make('option', { value }));
    const list = choices.length > 0 && make('datalist', { id: `choices-${name}` }, ...choices);
    if (list) input.setAttribute('list', list.id);
    input.onchange = () => this.enter();
    input.addEventListener('keydown', ({ key }) => key === 'Escape' && this.show());
    this.element = make(
      'div',
      { className: 'field' },
      make('label', {}, make('span', { title: name }, name), input),
      list,
      this.complaint,
    );
    this.show();
  }

  private get text(): string {
    const { tag, name, spec } = this;
    const isFlag = name === 'hidden' || spec?.converter.expected.startsWith(flag.expected);
    const value = tag.getAttribute(name);
    return value === '' && isFlag ? 'on' : (value ?? '');
  }

  get hasTyping(): boolean {
    return this.input.value !== this.input.defaultValue;
  }

  refresh(): void {
    const { input, tag, spec } = this;
    if (!this.hasTyping && this.text !== input.value) this.show();
    if (spec && tag instanceof AttributeElement) input.placeholder = textFor(tag.readValue(spec));
  }

  private show(): void {
    const { input } = this;
    input.defaultValue = input.value = this.text;
    // An input drops line breaks, so its text is read back.
    input.defaultValue = input.value;
    this.complain('');
    this.element.classList.toggle('written', this.tag.hasAttribute(this.name));
  }

  /** A bad value stays in its input to be corrected, and never reaches the page. */
  private enter(): void {
    const { tag, name, input } = this;
    const converter = name === 'hidden' ? flag : this.spec?.converter;
    const typed = input.value.trim();
    const parsed = typed && converter?.parse(typed, { element: tag, attribute: name });
    if (converter && parsed === undefined) return this.complain(`Expected ${converter.expected}.`);
    // The platform's `hidden` hides whatever its value is.
    const absent = !typed || (name === 'hidden' && !parsed);
    this.session.history.set(tag, name, absent ? null : parsed === true ? '' : typed);
    this.show();
  }

  private complain(text: string): void {
    this.complaint.textContent = text;
    this.input.ariaInvalid = String(Boolean(text));
  }
}

/** Every attribute of the selected tag: those that it has, and then the rest. */
export class AttributeForm implements Panel {
  readonly element: HTMLElement;

  private readonly title = make('span');
  private readonly body = make('div', { className: 'fields' });
  private rows: AttributeRow[] = [];
  private tag: Element | null | undefined;

  constructor(private readonly session: Session) {
    this.element = section('attributes', this.title, this.body);
  }

  /** Whether an input holds text that has not been entered. */
  get hasTyping(): boolean {
    return this.rows.some(({ hasTyping }) => hasTyping);
  }

  refresh(): void {
    const { selected: tag } = this.session;
    if (tag !== this.tag) this.build((this.tag = tag));
    const title = tag ? labelOf(tag) : 'Attributes';
    if (title !== this.title.textContent) this.title.textContent = title;
    for (const row of this.rows) row.refresh();
  }

  private build(tag: Element | null): void {
    // What is typed but not yet entered belongs to the tag that is going.
    this.body.querySelector<HTMLElement>(':focus')?.blur();
    this.rows = [];
    if (!tag) return this.body.replaceChildren(note('Click something in the scene, or a tag above.'));
    const specs = attributesOf(tag.constructor);
    const observed = (tag.constructor as { observedAttributes?: string[] }).observedAttributes ?? [];
    const names = new Set([...tag.getAttributeNames(), ...specs.keys(), ...observed, 'id']);
    this.rows = [...names].map((name) => new AttributeRow(this.session, tag, name, specs.get(name)));
    this.body.replaceChildren(...this.rows.map(({ element }) => element));
    this.body.scrollTop = 0;
  }
}
