import { startServer } from './tooling/open-browser.mjs';
import { ROOT } from './tooling/paths.mjs';
import { savePages } from './tooling/save-pages.mjs';

const DEMO = '/stories/pages/demo.html';

const { origin } = await startServer({
  port: Number(process.env.PORT) || 8000,
  middleware: [(context, next) => (context.path === '/' ? context.redirect(DEMO) : next()), savePages(ROOT)],
});
console.log(`The demo is at ${origin}/, and the benchmarks at ${origin}/test/bench/ (Ctrl+C stops it).`);
