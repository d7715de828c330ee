/**
 * Until mid-2026 WebKit refused a pipeline that was given an override which its entry point does not use. This makes
 * any browser do so. It names nothing outside itself, so that its text can be run in another page.
 */
export function refuseUnusedOverrides() {
  if (!globalThis.GPUDevice || globalThis.refusesUnusedOverrides) return;
  globalThis.refusesUnusedOverrides = true;
  const { prototype } = GPUDevice;
  const sources = new WeakMap();
  const { createShaderModule } = prototype;
  prototype.createShaderModule = function (descriptor) {
    const module = createShaderModule.call(this, descriptor);
    sources.set(module, descriptor.code);
    return module;
  };

  /** The text of each function and override, by name. */
  function declarationsOf(code) {
    const found = new Map();
    const source = code.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
    let [start, depth] = [0, 0];
    for (const { 0: mark, index } of source.matchAll(/[{};]/g)) {
      depth += { '{': 1, '}': -1, ';': 0 }[mark];
      if (depth) continue;
      const text = source.slice(start, (start = index + 1));
      const [, kind, name] = /\b(fn|override)\s+(\w+)/.exec(text) ?? [];
      if (name) found.set(name, { kind, text });
    }
    return found;
  }

  function unusedBy(stage, { module, entryPoint, constants = {} }) {
    if (!Object.keys(constants).length) return [];
    const all = declarationsOf(sources.get(module));
    const used = new Set([entryPoint ?? [...all.keys()].find((name) => all.get(name).text.includes(`@${stage}`))]);
    for (const user of used) {
      for (const [, name, call] of all.get(user)?.text.matchAll(/(?<![.\w])(\w+)(\s*\()?/g) ?? []) {
        if (all.get(name)?.kind === (call ? 'fn' : 'override')) used.add(name);
      }
    }
    return Object.keys(constants)
      .filter((name) => !used.has(name))
      .map((name) => `${name}_is_not_used_by_${[...used][0]}`);
  }

  for (const method of ['Render', 'Compute'].flatMap((kind) => [
    `create${kind}Pipeline`,
    `create${kind}PipelineAsync`,
  ])) {
    const create = prototype[method];
    prototype[method] = function (descriptor) {
      const imposed = { ...descriptor };
      for (const stage of ['vertex', 'fragment', 'compute'].filter((stage) => descriptor[stage])) {
        const [fault] = unusedBy(stage, descriptor[stage]);
        if (!fault) continue;
        // Every browser refuses an override that does not exist, and its message then names the fault.
        imposed[stage] = { ...descriptor[stage], constants: { [fault]: 0 } };
        console.error(`WebKit would refuse a pipeline: ${fault}`);
      }
      return create.call(this, imposed);
    };
  }
}
