// Translates WGSL for WebGL2 with naga, declaration by declaration, so that engine/graphics/webgl2/link.ts can lay one
// shader over another as extend-shader.ts does. That file describes the result.
import { join } from 'node:path';
import { ROOT } from './paths.mjs';
import { resolveNames } from './wgsl-scopes.mjs';
import { tokenize } from './wgsl-tokens.mjs';
import { stretchesOf } from './wgsl.mjs';

/** Every other shader is laid over this one, and so leaves out what it has. */
const BASE_SHADER = join(ROOT, 'engine/graphics/webgl2/base.wgsl');

// naga changes names that clash, so each kind is marked in a way that it leaves alone.
const [GLOBAL, LOCAL] = ['Qg', 'Ql'];
const LETTERS = 'etnsirohacludpmfgyvwbxkjqz';
const INTERFACE = { p2vs: 'A', vs2fs: 'V', fs2p: 'O' };

const textOf = (tokens) => tokens.map(({ text }) => text).join(' ');

/** The last declaration of each name, and those that it calls as `base_name`. */
function declarationsOf(path) {
  const included = new Set();
  const stretches = [...stretchesOf(BASE_SHADER, included, path !== BASE_SHADER), ...stretchesOf(path, included)];
  const tokens = stretches.flatMap(({ path, text, inherited }) =>
    tokenize(text, path).map((token) => ({ ...token, inherited })),
  );
  const byName = new Map();
  for (const declaration of resolveNames(tokens).filter(({ name }) => name)) {
    const { name, globals } = declaration;
    const calls = globals.filter(({ text }) => text === `base_${name}`);
    const replaced = byName.get(name);
    declaration.inherited = declaration.tokens[0].inherited;
    if (calls.length && !declaration.inherited) {
      const newName = replaced.inherited ? `base_${name}` : `${name}Under${byName.size}th`;
      for (const token of [...calls, replaced.globals.find(({ text }) => text === name)]) token.text = newName;
      byName.set(newName, { ...replaced, name: newName });
    }
    byName.set(name, declaration);
  }
  return [...byName.values()].filter(({ inherited, isEntryPoint }) => !(inherited && isEntryPoint));
}

/** One module for naga. It knows no overrides, so they pass as variables, and inherited functions have no bodies. */
function moduleOf(declarations) {
  const names = new Set(declarations.map(({ name }) => name));
  const own = declarations.filter(({ inherited }) => !inherited);
  const used = new Set(
    own.flatMap(({ keyword, globals }) => (keyword === 'fn' ? globals.map(({ text }) => text) : [])),
  );
  const bound = [];
  const texts = declarations.map(({ name, keyword, tokens, globals, locals, inherited }) => {
    for (const token of globals) if (names.has(token.text)) token.text += GLOBAL;
    for (const token of locals) token.text += LOCAL;
    const text = textOf(tokens);
    if (keyword === 'override') return text.replace('override', 'var<private>');
    if (keyword === 'fn' && inherited)
      return text.replace(/(?:-> ([^{]+))?{.*/, (_, type) => (type ? `-> ${type} { return ${type}(); }` : '{}'));
    if (!text.startsWith('@ group')) return text;
    return used.has(name) ? text.replace(/.*?\bvar\b/, `@group(0) @binding(${bound.push(name) - 1}) var`) : '';
  });
  // naga declares only the resources that an entry point reaches, and derivatives only if that takes one too.
  const all = `@fragment fn everything() { _ = dpdx(0.0); ${bound.map((name) => `_ = ${name}${GLOBAL};`).join('')} }`;
  return { source: [...texts, all].join('\n'), bound };
}

/** naga copies each value that it loads. A copy of an override would keep a compiler from dropping a dead branch early. */
function withoutCopies(text, isConstant) {
  const lines = text.split('\n');
  for (let i = lines.length - 1; i >= 0; i--) {
    const [, copy, path, root] = /^\s+\w+ (_e\d+) = ((\w+)[\w.[\]]*);$/.exec(lines[i]) ?? [];
    if (!copy) continue;
    const use = RegExp(`\\b${copy}\\b`, 'g');
    if (!isConstant(root) && lines.slice(i + 2).some((line) => line.match(use))) continue;
    lines.splice(i, Infinity, ...lines.slice(i + 1).map((line) => line.replace(use, path)));
  }
  return lines.join('\n');
}

function compact(text, name) {
  const locals = new Map();
  const short = (local) => {
    if (!locals.has(local)) locals.set(local, LETTERS[locals.size % 26] + (Math.floor(locals.size / 26) || ''));
    return locals.get(local);
  };
  return text
    .replace(RegExp(`\\b(\\w+${LOCAL}|_e\\d+|loop_init|local|phony|_tmp_return)(_\\d+)?\\b`, 'g'), short)
    .replace(/\b(findLSB|bitCount|textureGather|textureQueryLevels)\b/g, '_$1')
    .replace(/\b_(p2vs|vs2fs|fs2p)_location/g, (_, kind) => INTERFACE[kind])
    .replace(RegExp(`\\b${name}${GLOBAL}\\b`), () => `$${name}`)
    .replace(RegExp(`\\b(\\w+)${GLOBAL}\\b`, 'g'), '_$1')
    .replace(/\s+/g, ' ')
    .replace(/(?<![\w-]) | (?![\w$-])|(?<=\w) (?=-)|(?<=-) (?=\w)/g, '')
    .replace(/(\d\.)0\b/g, '$1');
}

/** Resolves to the shader's own declarations in GLSL, one to a line. */
export async function translateToGlsl(path) {
  const naga = await import('naga-wasm');
  const declarations = declarationsOf(path);
  const { source, bound } = moduleOf(declarations);
  const overrides = declarations.filter(({ keyword }) => keyword === 'override').map(({ name }) => name);
  const constants = new Set([...overrides, ...bound].map((name) => name + GLOBAL));

  // Desktop GLSL has the few built-in functions that WebGL2's lacks, which the renderer then declares by itself.
  const write = (stage, entryPoint) => {
    const options = {
      version: '450',
      stage,
      entryPoint,
      flags: { adjustCoordinateSpace: false, includeUnusedItems: true },
    };
    try {
      return (
        naga
          .translate({ from: 'wgsl', to: 'glsl', source, options })
          // naga takes this array of signed integers for one unsigned integer.
          .replace(/\bgl_SampleMask = (.*);/, 'gl_SampleMask[0] = int($1);')
          .replace(/\b_group_0_binding_(\d+)_[vf]s\b/g, (_, index) => bound[index] + GLOBAL)
      );
    } catch (error) {
      throw new Error(`${path} cannot be translated to GLSL: ${error.formatted ?? error.message}`, { cause: error });
    }
  };
  const shared = write('fragment', 'everything').match(/^\w.*{\n(?:[ \n].*\n|\n)*?}.*|^\w.*;$/gm);

  function glslOf({ name, isEntryPoint, tokens }) {
    if (!isEntryPoint) {
      const declares = RegExp(`^[^(=\\n]*\\b${name}${GLOBAL}(?:[(;[]| [{=])|^layout.* ${name}${GLOBAL}[;[]`);
      const text = shared.find((text) => declares.test(text));
      return overrides.includes(name) ? `const ${text}` : text?.replace(/uniform \w+ {/, `uniform B${name} {`);
    }
    const glsl = write(
      tokens.some(({ text }, i) => text === 'vertex' && tokens[i - 1].text === '@') ? 'vertex' : 'fragment',
      name + GLOBAL,
    );
    // WebGL2 matches what one stage gives the next by name alone.
    const passed = (glsl.match(/^(layout\(location.*|invariant gl_Position;)$/gm) ?? []).map((line) =>
      line.includes('_vs2fs') ? line.replace(/^layout.*?\) (smooth )?/, '') : line,
    );
    return passed.join('') + glsl.slice(glsl.indexOf('void main()')).replace('main', name + GLOBAL);
  }

  return declarations
    .filter(({ inherited }) => !inherited)
    .flatMap((declaration) => {
      const text = glslOf(declaration);
      if (!text && declaration.keyword === 'fn') throw new Error(`naga left ${declaration.name} out of ${path}.`);
      // A sampler is part of its texture, and a constant with no type has been put in where it is used.
      if (!text) return [];
      return compact(
        withoutCopies(text, (root) => constants.has(root)),
        declaration.name,
      );
    })
    .join('\n');
}
