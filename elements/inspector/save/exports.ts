import { messageOf } from '../../../engine/core/errors.ts';
import type { AcousticFieldElement } from '../../acoustics/field.ts';
import { button, download, make } from '../dom.ts';
import type { Session } from '../session.ts';
import { labelOf } from '../tags.ts';
import { pageFile } from './page-file.ts';

const MOST_NAMED = 8;

/** Saves the page and the acoustic bake, and says how that went. */
export class Exports {
  readonly status = make('div', { className: 'status', role: 'status' });

  /** Saves take turns, since each needs the version that the last one wrote. */
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** The last is the one in use. */
  get field(): AcousticFieldElement | undefined {
    return this.session.tags.findLast((tag): tag is AcousticFieldElement => tag.localName === 'acoustic-field');
  }

  savePage(writing = pageFile.writable): Promise<unknown> {
    return (this.last = this.last.then(() => this.save(writing)));
  }

  async saveBake(): Promise<void> {
    const name = pageFile.name.replace(/\.\w+$/, '.bake');
    this.say('Baking…');
    try {
      download(name, await (this.field as AcousticFieldElement).export(), 'application/octet-stream');
      this.say(`Downloaded ${name}. Put it beside the page, and give <acoustic-field> src="${name}".`);
    } catch (error) {
      this.say(`No bake was exported: ${messageOf(error)}`, true);
    }
  }

  private async save(writing: boolean): Promise<void> {
    const { session } = this;
    const { changes } = session.history;
    if (!changes.size) return this.say('Nothing has been edited.');
    const saved = session.history.beginSave();
    try {
      const { bytes, count, unsaved } = await (await import('./save.ts')).patchPage(changes);
      if (writing) await pageFile.write(bytes);
      else if (count || !unsaved.length) download(pageFile.name, bytes, 'text/html');
      saved(unsaved);
      const amount = `${count} changed attribute${count === 1 ? '' : 's'}`;
      const done =
        count || !unsaved.length ? `${writing ? 'Saved' : 'Downloaded'} ${pageFile.name}, with ${amount}.` : '';
      if (!unsaved.length) return this.say(done);
      const links = unsaved
        .slice(0, MOST_NAMED)
        .map((tag) => button(labelOf(tag), 'Select it', () => session.select(tag)));
      const more = unsaved.length > MOST_NAMED ? `and ${unsaved.length - MOST_NAMED} more` : '';
      this.say(`${done} Made by script, and so not saved:`.trim(), true, ...links, more);
    } catch (error) {
      const way = writing ? button('Download', 'With the edits', () => this.savePage(false)) : '';
      this.say(`Not saved: ${messageOf(error)}.`, true, way);
    }
  }

  private say(text: string, failed = false, ...more: (Node | string)[]): void {
    const dismiss = button('×', 'Dismiss', () => this.status.replaceChildren());
    this.status.classList.toggle('failed', failed);
    this.status.replaceChildren(make('span', {}, text), ...more, dismiss);
  }
}
