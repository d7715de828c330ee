// Runs benchmarks in frames of their own, and writes their rows as a Markdown table.
import { APARTMENT_URL } from '../support/apartment.js';
import { describeAdapter } from './adapter.js';

const BENCHMARKS = [
  'city',
  'dense-scenes',
  'apartment-frame',
  'webgl2-frame',
  'lit-walk',
  'sofa-frame',
  'many-shapes',
  'moving-box',
  'gpu-rays',
];

const [form, table, status] = ['form', 'textarea', 'output'].map((tag) => document.querySelector(tag));
const hasModels = (await fetch(APARTMENT_URL, { method: 'HEAD' })).ok;
const adapter = await describeAdapter();

const line = (...cells) => `| ${cells.map((cell = '') => cell.replace(/[|\n]/g, ' ')).join(' | ')} |\n`;

async function rowsOf(name) {
  const frame = document.createElement('iframe');
  frame.src = '../support/blank.html';
  await new Promise((resolve) => form.after(Object.assign(frame, { onload: resolve })));
  frame.scrollIntoView({ block: 'nearest' });
  Object.assign(frame.contentWindow, { MEEP_MODELS: hasModels, MEEP_SIZE: form.elements.size.value });
  try {
    const url = new URL(`${name}.bench.js`, import.meta.url).href;
    return await (await frame.contentWindow.eval(`import(${JSON.stringify(url)})`)).default();
  } catch (error) {
    return [{ work: name, ours: `failed: ${error.message}` }];
  } finally {
    frame.remove();
  }
}

async function run(event) {
  event.preventDefault();
  event.submitter.disabled = true;
  table.value = `GPU: ${adapter}. ${navigator.userAgent}\n\n${line('Work', 'Ours', 'Peer', 'Result', 'Target')}${line(...Array(5).fill('---'))}`;
  for (const name of new FormData(form).getAll('benchmark')) {
    status.value = `Running ${name}...`;
    for (const { work, ours, peer, result, target, met, skipped } of await rowsOf(name))
      table.value += line(
        work,
        skipped ? `skipped: ${skipped}` : ours,
        peer,
        result,
        target && `${met ? 'met' : 'MISSED'}: ${target}`,
      );
  }
  status.value = 'Done.';
  event.submitter.disabled = false;
}

for (const name of BENCHMARKS) {
  const box = Object.assign(document.createElement('input'), {
    type: 'checkbox',
    name: 'benchmark',
    value: name,
    checked: true,
  });
  form.querySelector('fieldset').appendChild(document.createElement('label')).append(box, ` ${name}`);
}
status.value = `GPU: ${adapter}`;
form.addEventListener('submit', run);
form.elements.copy.addEventListener('click', () => navigator.clipboard.writeText(table.value));
