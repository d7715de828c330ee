/** As in scripts/tooling/save-pages.mjs. */
const SOURCE_PREFIX = '/__source__';
const VERSION_METRIC = 'meep-source';

const CHANGED = 'the file has changed since this page was loaded. Download the edits, or reload to take up the file';

function versionAtLoad(): string | undefined {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.serverTiming?.find(({ name }) => name === VERSION_METRIC)?.description;
}

/** The file that this page was loaded from, whatever its address has since become. */
class PageFile {
  private readonly url = new URL(performance.getEntriesByType('navigation')[0]?.name ?? location.href, location.href);
  /** Only the project's own server gives one. */
  private version = versionAtLoad();

  get name(): string {
    return decodeURIComponent(/[^/]+\.html?$/i.exec(this.url.pathname)?.[0] ?? 'index.html');
  }

  get writable(): boolean {
    return Boolean(this.version);
  }

  async read(): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(this.writable ? SOURCE_PREFIX + this.url.pathname : this.url, { cache: 'no-store' });
    if (!response.ok) throw new Error(`the page's source could not be read (${response.status})`);
    return new Uint8Array(await response.arrayBuffer());
  }

  async write(body: Uint8Array<ArrayBuffer>): Promise<void> {
    const headers = { 'if-match': `"${this.version}"` };
    const response = await fetch(SOURCE_PREFIX + this.url.pathname, { method: 'PUT', headers, body });
    if (!response.ok) throw new Error(response.status === 412 ? CHANGED : await response.text());
    this.version = response.headers.get('etag')?.replaceAll('"', '');
  }
}

export const pageFile = new PageFile();
