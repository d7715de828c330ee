import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { build } from './built-site.mjs';
import { checkPolicies } from './policies.mjs';

test('what a Content-Security-Policy blocks', (t) => {
  build();
  return withBrowser(({ browser }) => checkPolicies(t, browser), {
    args: ['--autoplay-policy=no-user-gesture-required'],
  });
});
