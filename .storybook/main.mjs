import { projectSource } from '../scripts/tooling/rollup-plugin.mjs';

export default {
  framework: '@storybook/web-components-vite',
  stories: ['../stories/*.stories.js'],
  // Vite keeps `assets/` for its own output.
  staticDirs: [{ from: '../stories/assets', to: '/media' }],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: { sidebarOnboardingChecklist: false },
  viteFinal: (config) => ({ ...config, plugins: [projectSource({ minify: false }), ...config.plugins] }),
};
