// The `src` and `export()` of <probe-gi>, which a page fetches only if it uses either.
import type { LightHost } from '../../engine/graphics/probes/saved/edit-watch.ts';
import { exportLight } from '../../engine/graphics/probes/saved/export-light.ts';
import { LightFile, type ProblemListener } from '../../engine/graphics/probes/saved/light-file.ts';
import { holdUntilParsed } from '../base/parsed.ts';

/** Saves and loads the light of one scene. */
export class GiFiles {
  private file: LightFile | null = null;
  private source: object | null = null;

  constructor(private readonly host: LightHost) {
    holdUntilParsed(host.scene);
  }

  /** Lights the scene's renderer from a file, which is fetched once for each `source`. */
  async restore(source: { readonly url: string; readonly report: ProblemListener }): Promise<void> {
    if (source !== this.source) this.file = new LightFile(this.host, source.url, source.report);
    this.source = source;
    await this.file?.restore();
  }

  /** Forgets the file. What it has lit stays lit. */
  cancel(): void {
    this.file?.cancel();
    this.file = this.source = null;
  }

  async export(): Promise<Uint8Array> {
    return this.file?.unchanged ?? exportLight(this.host);
  }
}
