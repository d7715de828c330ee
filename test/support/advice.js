import { expectConsole } from './console.js';

/** Has the page fetch the code that words advice on attributes. From then on that advice comes at once. */
export async function loadAdvice() {
  expectConsole(/first-advice/);
  const group = document.createElement('meep-group');
  group.toggleAttribute('first-advice');
  const warned = new Promise((resolve) => group.addEventListener('meep-warning', resolve));
  document.body.append(group);
  await warned;
  group.remove();
}
