// All of <meep-inspector> but its attributes and its key, which a page fetches when it first opens.
import styles from '../../styles/inspector.css?text';
import { adoptCss } from '../base/styles.ts';
import type { MeepScene } from '../scene/scene.ts';
import type { InspectorHost } from './host.ts';
import { Overlay } from './overlay.ts';
import { pageFile } from './save/page-file.ts';
import { Session } from './session.ts';

/** An inspector shows the scene around it, or else the first one in its document or shadow root. */
function sceneOf(host: InspectorHost): MeepScene | null {
  let tag = host.parentTag;
  while (tag && tag.localName !== 'meep-scene') tag = tag.parentTag;
  const scene = tag?.isConnected
    ? tag
    : (host.closest('meep-scene') ?? (host.getRootNode() as ParentNode).querySelector('meep-scene'));
  // One that has not upgraded yet has no engine, and nor has another library's tag of that name.
  return scene && 'engine' in scene ? (scene as MeepScene) : null;
}

/** Keeps an overlay up for as long as its tag is open and in the page. */
export class Editor {
  private readonly root: ShadowRoot;
  private scene: MeepScene | null = null;
  private overlay: Overlay | null = null;

  constructor(private readonly host: InspectorHost) {
    this.root = host.attachShadow({ mode: 'open' });
  }

  follow(): void {
    const { host, root } = this;
    const wanted = host.open && host.isConnected;
    const scene = wanted ? sceneOf(host) : null;
    if (wanted && !scene) host.warn('has no <meep-scene> to inspect; put it inside one.');
    if (scene === this.scene) return this.overlay?.refresh();
    this.overlay?.dispose();
    this.overlay = null;
    this.scene = scene;
    if (!scene) return;
    const session = scene.engine.findSystem(Session) ?? scene.engine.addSystem(new Session(scene));
    // The server may be gone by the time of saving. Should this fail, Save tries again and says why.
    void scene.engine.loading.track(pageFile.read());
    adoptCss(root, styles);
    this.overlay = new Overlay(host, root, session, () => this.follow());
  }
}
