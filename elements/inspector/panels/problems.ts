import { problemsOf, type ProblemEvent } from '../../base/problems.ts';
import { make, note, section } from '../dom.ts';
import type { Panel } from './panel.ts';
import type { Session } from '../session.ts';
import { allTags, tagsIn } from '../tags.ts';

/** Past this the oldest go, so that a script that errs in every frame cannot fill the memory. */
const MOST_LISTED = 200;

/** Every error and warning of the scene's tags and of those in no scene, those from before it opened included. A click selects the tag. */
export class ProblemPanel implements Panel {
  readonly element: HTMLElement;

  private readonly count = make('span', { className: 'count' });
  private readonly list = make('div');
  private readonly none = note('None.');
  private readonly entries: { tag: Element; message: string; row: HTMLElement }[] = [];

  constructor(
    private readonly session: Session,
    signal: AbortSignal,
  ) {
    this.element = section('problems', make('span', {}, 'Problems', this.count), this.list, this.none);
    const { scene } = session;
    // Buses and shared sounds may stand anywhere on the page.
    const outside = tagsIn(document.body).filter(({ localName }) => localName !== 'meep-scene');
    for (const tag of [...session.tags, ...outside.flatMap(allTags)])
      for (const [message, level] of problemsOf(tag)) this.add(tag, message, level);
    for (const level of ['error', 'warning'] as const) {
      const listener = (event: ProblemEvent): void => {
        const path = event.composedPath().filter((each) => each instanceof Element);
        const own = path.find(({ localName }) => localName === 'meep-scene') ?? scene;
        if (own === scene) this.add(path[0], event.message, level);
      };
      scene.getRootNode().addEventListener(`meep-${level}`, listener as EventListener, { capture: true, signal });
    }
  }

  refresh(): void {
    const { entries } = this;
    for (let i = entries.length; i--;) if (!entries[i].tag.isConnected) entries.splice(i, 1)[0].row.remove();
    this.count.textContent = entries.length ? String(entries.length) : '';
    this.none.hidden = entries.length > 0;
  }

  private add(tag: Element, message: string, level: string): void {
    const { entries } = this;
    if (entries.some((entry) => entry.tag === tag && entry.message === message)) return;
    const row = make('button', { type: 'button', className: level, title: `Select the tag of this ${level}` }, message);
    row.onclick = () => this.session.select(tag);
    this.list.append(row);
    if (entries.push({ tag, message, row }) > MOST_LISTED) entries.shift()?.row.remove();
  }
}
