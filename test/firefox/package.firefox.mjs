import { join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { build } from '../package/built-site.mjs';
import { checkLazyFeatures } from '../package/lazy-features.mjs';
import { checkPlainScript } from '../package/plain-script.mjs';
import { checkPolicies } from '../package/policies.mjs';

test('the plain scripts in Firefox', async (suite) => {
  build();
  const checkAll = async (firefox) => {
    await suite.test('runs the plain script, from another origin and under a policy', (t) =>
      checkPlainScript(t, firefox.browser, join(ROOT, 'dist/cdn')),
    );
    await suite.test('fetches a chunk again after a failure', (t) => checkLazyFeatures(t, firefox.browser));
    await suite.test('what a Content-Security-Policy blocks', (t) => checkPolicies(t, firefox.browser));
  };
  await withBrowser(checkAll, { firefox: true });
});
