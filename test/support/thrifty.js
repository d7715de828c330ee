// For a page that shows scene after scene on a software adapter.

/** Pauses each scene as it arrives, so that only steps draw it, and gives bounced light few rays. */
export function spareTheGpu() {
  const spare = () => {
    for (const scene of document.querySelectorAll('meep-scene:not([paused])')) scene.toggleAttribute('paused');
    for (const gi of document.querySelectorAll('probe-gi:not([ray-budget])')) gi.setAttribute('ray-budget', '8192');
  };
  new MutationObserver(spare).observe(document, { childList: true, subtree: true });
}

/** Keeps one more scene in the page, out of reach of selectors, so that the device and its shaders outlive the rest. */
export async function holdTheGpu(attributes = '') {
  const root = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
  root.innerHTML = `<meep-scene paused style="position: fixed; top: 0; width: 1px; height: 1px" ${attributes}></meep-scene>`;
  await customElements.whenDefined('meep-scene');
  await root.firstChild.ready;
  await root.firstChild.step();
}
