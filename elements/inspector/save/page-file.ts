// The protocol of scripts/tooling/save-pages.mjs. The inspector's tests save through that server, so the two must agree.
const SOURCE_PREFIX = '/__source__';
const VERSION_METRIC = 'meep-source';

const PATIENCE_MS = 15_000;

const CHANGED = 'the file has changed since this page was loaded. Download the edits, or reload to take up the file';

function versionAtLoad(): string | undefined {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.serverTiming?.find(({ name }) => name === VERSION_METRIC)?.description;
}

async function ask(url: string | URL, init: RequestInit): Promise<[Response, Uint8Array<ArrayBuffer>]> {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
    return [response, new Uint8Array(await response.arrayBuffer())];
  } catch (cause) {
    throw new Error('the server does not answer', { cause });
  }
}

const versionIn = ({ headers }: Response): string | undefined => headers.get('etag')?.replaceAll('"', '');

/** The file that this page was loaded from, whatever its address has since become. */
class PageFile {
  /** Whether it has been read. */
  isAtHand = false;

  private readonly url = new URL(performance.getEntriesByType('navigation')[0]?.name ?? location.href, location.href);
  /** The file's version, which only the project's own server tells. */
  private version = versionAtLoad();
  private reading: Promise<Uint8Array<ArrayBuffer>> | undefined;
  /** Whether the file had changed by the time that it was read. */
  private isOutdated = false;

  get name(): string {
    return decodeURIComponent(/[^/]+\.html?$/i.exec(this.url.pathname)?.[0] ?? 'index.html');
  }

  get writable(): boolean {
    return Boolean(this.version);
  }

  /** The bytes are kept, so that the edits can be downloaded when the server has gone. */
  read(): Promise<Uint8Array<ArrayBuffer>> {
    return (this.reading ??= this.fetchBytes().catch((error: unknown) => {
      this.reading = undefined;
      throw error;
    }));
  }

  async write(body: Uint8Array<ArrayBuffer>): Promise<void> {
    if (this.isOutdated) throw new Error(CHANGED);
    const headers = { 'if-match': `"${this.version}"` };
    const [response, answer] = await ask(SOURCE_PREFIX + this.url.pathname, { method: 'PUT', headers, body });
    if (!response.ok) throw new Error(response.status === 412 ? CHANGED : new TextDecoder().decode(answer));
    this.version = versionIn(response);
  }

  private async fetchBytes(): Promise<Uint8Array<ArrayBuffer>> {
    const { url, writable } = this;
    if (url.protocol === 'about:') throw new Error('this page has no file');
    const [response, bytes] = await ask(writable ? SOURCE_PREFIX + url.pathname : url, { cache: 'no-store' });
    if (!response.ok) throw new Error(`the page's source could not be read (${response.status})`);
    this.isOutdated = writable && versionIn(response) !== this.version;
    this.isAtHand = true;
    return bytes;
  }
}

export const pageFile = new PageFile();
