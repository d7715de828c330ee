import { showModel } from './viewer.js';

const [viewer, ticking, viewerSound, problems, picker, back] = [
  'viewer',
  'ticking',
  'viewer-sound',
  'problems',
  'picker',
  'back',
].map((id) => document.getElementById(id));

/** The names of the user's files, by their blob: URLs. */
const names = new Map();

function urlOf(file) {
  const url = URL.createObjectURL(file);
  names.set(url, file.name);
  return url;
}

/** Frees the files that no tag names any more. */
function forgetUnused() {
  const used = [...document.querySelectorAll('meep-model, audio-emitter')].map(({ src }) => String(src));
  for (const url of names.keys()) {
    if (used.includes(url)) continue;
    URL.revokeObjectURL(url);
    names.delete(url);
  }
  back.hidden = names.size === 0;
  back.textContent = viewer.hidden ? 'Bring back the clock' : 'Back to the house';
}

function showProblem({ message }) {
  let named = message;
  for (const [url, name] of names) {
    // What comes before the URL names a tag and its attribute, which this reader never wrote.
    if (message.includes(url)) named = name + message.slice(message.indexOf(url) + url.length).replace(/^"/, '');
  }
  problems.append(`${named}\n`);
  problems.hidden = false;
}

function clearProblems() {
  problems.replaceChildren();
  problems.hidden = true;
}

async function openModel(scene, file) {
  const model = Object.assign(document.createElement('meep-model'), { src: urlOf(file), hidden: true });
  // `showModel` rescales a model that is kilometres wide, so that advice would mislead.
  model.addEventListener('meep-warning', (event) => / km wide/.test(event.message) && event.stopPropagation());
  viewer.append(model);
  await scene.ready;
  if (model.bounds) showModel(model, file.name);
  else model.remove();
}

async function openSound(scene, file) {
  const emitter = viewer.hidden ? ticking : viewerSound;
  let failed = false;
  const onError = () => (failed = true);
  emitter.addEventListener('meep-error', onError);
  emitter.src = urlOf(file);
  await scene.ready;
  emitter.removeEventListener('meep-error', onError);
  if (failed) emitter.src = emitter.getAttribute('src');
}

const isSound = ({ name, type }) =>
  /^(audio|video)\//.test(type) || /\.(wav|mp3|og[ga]|opus|flac|m4a|aac|weba)$/i.test(name);

/** Loads the models and sounds that are dropped on the page or picked, and shows what goes wrong. */
export function acceptFiles(scene) {
  let queue = Promise.resolve();
  const inTurn = (work) => (queue = queue.then(clearProblems).then(work).catch(showProblem).then(forgetUnused));
  const open = (files) =>
    inTurn(async () => {
      const model = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files.find((file) => !isSound(file));
      const sound = files.find(isSound);
      if (model) await openModel(scene, model);
      if (sound) await openSound(scene, sound);
      scene.focus();
    });

  scene.addEventListener('meep-error', showProblem);
  scene.addEventListener('meep-warning', showProblem);
  document.querySelector('#open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    open([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = '';
  });
  back.addEventListener('click', () =>
    inTurn(() => {
      showModel(null);
      for (const emitter of [ticking, viewerSound]) emitter.src = emitter.getAttribute('src');
      scene.focus();
    }),
  );

  for (const type of ['dragover', 'dragleave', 'drop']) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') open([...event.dataTransfer.files]);
    });
  }
}
