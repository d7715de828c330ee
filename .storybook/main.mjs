import { buildManifest, tagsOf } from '../scripts/manifest/manifest.mjs';
import { tablesOf } from '../scripts/manifest/markdown.mjs';
import { projectSource } from '../scripts/tooling/rollup-plugin.mjs';

/** Serves the manifest's tags, by name, as the module `virtual:tags`. So Storybook needs no build of the package. */
const tagsModule = {
  name: 'tags',
  resolveId: (source) => (source === 'virtual:tags' ? '\0tags' : null),
  async load(id) {
    if (id !== '\0tags') return null;
    const entries = tagsOf(await buildManifest()).map((tag) => {
      const { tagName, description, attributes } = tag;
      return [tagName, { tagName, description, attributes, tables: tablesOf(tag).filter(({ rows }) => rows.length) }];
    });
    return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
  },
};

export default {
  framework: '@storybook/web-components-vite',
  stories: ['../stories/*.stories.js'],
  // Vite keeps `assets/` for its own output.
  staticDirs: [{ from: '../stories/assets', to: '/media' }],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: {
    sidebarOnboardingChecklist: false,
    actions: false,
    interactions: false,
    backgrounds: false,
    measure: false,
    outline: false,
  },
  viteFinal: ({ plugins, optimizeDeps, ...config }) => ({
    ...config,
    plugins: [projectSource({ minify: false }), tagsModule, ...plugins],
    // Storybook's renderer imports this. Left out of the bundled dependencies, it would bring a second copy of Lit.
    optimizeDeps: { ...optimizeDeps, include: [...(optimizeDeps?.include ?? []), 'lit/directive-helpers.js'] },
  }),
};
