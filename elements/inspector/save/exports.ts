import { messageOf } from '../../../engine/core/errors.ts';
import type { AcousticFieldElement } from '../../acoustics/field.ts';
import { button, download, make } from '../dom.ts';
import type { Session } from '../session.ts';
import { labelOf } from '../tags.ts';
import { pageFile } from './page-file.ts';
import { patchPage } from './save.ts';

const MOST_NAMED = 8;

const SCRIPTED = 'Made by script, and so not saved:';
const DOUBTFUL =
  'Not saved, since a script may have made, moved or changed it before the kit loaded. Give the written tag an id:';

/** Saves take turns, since each needs the version that the last one wrote. */
let lastSave: Promise<unknown> = Promise.resolve();

/** Saves the page and the acoustic bake, and says how that went. */
export class Exports {
  readonly status = make('div', { className: 'status', role: 'status' });

  constructor(private readonly session: Session) {}

  /** Of several in a scene, the last is the one in use. */
  get acousticField(): AcousticFieldElement | undefined {
    return this.session.tags.findLast((tag): tag is AcousticFieldElement => tag.localName === 'acoustic-field');
  }

  savePage(writing = pageFile.writable): Promise<unknown> {
    return (lastSave = lastSave.then(() => this.save(writing)));
  }

  async saveBake(): Promise<void> {
    const name = pageFile.name.replace(/\.\w+$/, '.bake');
    this.say('Baking…');
    try {
      download(name, await (this.acousticField as AcousticFieldElement).export(), 'application/octet-stream');
      this.say(`Downloaded ${name}. Put it beside the page, and give <acoustic-field> src="${name}".`);
    } catch (error) {
      this.say(`No bake was exported: ${messageOf(error)}`, true);
    }
  }

  private async save(writing: boolean): Promise<void> {
    const { history } = this.session;
    const { changes } = history;
    if (!changes.size) return this.say('Nothing has been edited.');
    const saved = history.beginSave();
    const copy = button('Copy', 'The markup of the tags that are not saved', () => this.copyUnsaved());
    try {
      const { bytes, count, scripted, doubtful } = await patchPage(changes);
      const { unsaved } = history;
      const refusals = [...this.listed(SCRIPTED, scripted, unsaved), ...this.listed(DOUBTFUL, doubtful, unsaved)];
      const hasAny = count > 0 || !refusals.length;
      if (writing) await pageFile.write(bytes);
      else if (hasAny) download(pageFile.name, bytes, 'text/html');
      if (writing || hasAny) saved([...scripted, ...doubtful]);
      const amount = `${count} changed attribute${count === 1 ? '' : 's'}`;
      const done = hasAny ? `${writing ? 'Saved' : 'Downloaded'} ${pageFile.name}, with ${amount}.` : '';
      if (refusals.length) this.say(done && `${done} `, true, ...refusals, copy);
      else this.say(done);
    } catch (error) {
      const offer =
        writing && pageFile.isAtHand ? button('Download', 'With the edits', () => this.savePage(false)) : '';
      this.say(`Not saved: ${messageOf(error)}.`, true, offer, copy);
    }
  }

  /** A reason, and a link to each of those tags that has edits to lose. */
  private listed(reason: string, tags: Element[], unsaved: ReadonlyMap<Element, unknown>): (Node | string)[] {
    const edited = tags.filter((tag) => unsaved.has(tag));
    const links = edited
      .slice(0, MOST_NAMED)
      .map((tag) => button(labelOf(tag), 'Select it', () => this.session.select(tag)));
    const more = edited.length > MOST_NAMED ? `and ${edited.length - MOST_NAMED} more` : '';
    return edited.length ? [make('span', {}, reason), ...links, more] : [];
  }

  private async copyUnsaved(): Promise<void> {
    // Tags do not upgrade in a document that has no window.
    const inert = document.implementation.createHTMLDocument();
    const lines = [...this.session.history.unsaved].map(([tag, values]) => {
      const copy = inert.importNode(tag);
      for (const [name, value] of values) {
        if (value === null) copy.removeAttribute(name);
        else copy.setAttribute(name, value);
      }
      return copy.outerHTML;
    });
    try {
      await navigator.clipboard.writeText(lines.join('\n'));
      this.say(`Copied the markup of ${lines.length} tag${lines.length === 1 ? '' : 's'}.`);
    } catch {
      this.say('The browser would not copy. The markup is:', true, make('pre', {}, lines.join('\n')));
    }
  }

  private say(text: string, failed = false, ...more: (Node | string)[]): void {
    const dismiss = button('×', 'Dismiss', () => this.status.replaceChildren());
    this.status.classList.toggle('failed', failed);
    this.status.replaceChildren(text && make('span', {}, text), ...more, dismiss);
  }
}
