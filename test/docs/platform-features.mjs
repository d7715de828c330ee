// Finds the features of the web platform that the source uses, by their keys in MDN's compatibility data.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from '../../scripts/tooling/paths.mjs';

const require = createRequire(import.meta.url);
const ts = require('typescript');
const data = require('@mdn/browser-compat-data');

const supportOf = (key) => key.split('.').reduce((node, name) => node?.[name], data)?.__compat?.support;

/** The first version that has a feature with no flag and no prefix, or `Infinity`. */
export function firstVersion(key, browser) {
  const plain = [supportOf(key)[browser]]
    .flat()
    .filter((each) => !(each.flags || each.prefix || each.alternative_name));
  // In CSS an early form was another syntax, as with `:--low`. In an API it lacked only some systems or details.
  const usable = plain.filter((each) => !(key.startsWith('css.') && each.version_removed));
  return Math.min(...usable.map((each) => parseFloat(String(each.version_added).replace('≤', '')) || Infinity));
}

/** What neither a type nor a CSS name gives away. */
const BY_TEXT = {
  'api.AudioWorklet': /registerProcessor/,
  'api.GPUDevice.createBindGroupLayout.storageTexture_access_read-write_read-only': /texture_storage\w+<\w+, read/,
  'api.GPUDevice.createRenderPipeline.optional_entryPoint': /vertex: \{ module \}/,
  'api.WGSLLanguageFeatures.extension_packed_4x8_integer_dot_product': /dot4[IU]8Packed|pack4x[IU]8/,
  'api.WGSLLanguageFeatures.extension_unrestricted_pointer_parameters': /ptr<(storage|uniform|workgroup)/,
  'css.types.color.color.relative_syntax': /color\(from /,
  'javascript.regular_expressions.lookbehind_assertion': /\(\?<[=!]/,
  'webassembly.fixed-width-SIMD': /\?assembly'/,
};

function inStyles(text) {
  const css = text.replace(/\/\*[^]*?\*\//g, '');
  const declared = [...css.matchAll(/([a-z-]+):\s([^;{]*);/g)].flatMap(([, name, value]) => [
    `css.properties.${name}`,
    ...(value.match(/[a-z-]+/g) ?? []).map((word) => `css.properties.${name}.${word}`),
  ]);
  const selected = [...css.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
  const called = [...css.matchAll(/([a-z-]+)\(/g)].flatMap(([, name]) => [
    `css.types.${name}`,
    `css.types.color.${name}`,
  ]);
  return [...declared, ...selected, ...called];
}

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(join(ROOT, 'tsconfig.json'), {}, ts.sys);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

/** The key of a name that the platform's own types declare. */
function keyOf(node) {
  const { parent, text } = node;
  const isTaken = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent);
  const holder = isTaken
    ? parent.parent
    : ts.isPropertyAccessExpression(parent) && parent.name === node && parent.expression;
  const type = holder && checker.getNonNullableType(checker.getTypeAtLocation(holder));
  const declaration = (type ? type.getProperty(text) : checker.getSymbolAtLocation(node))?.declarations?.[0];
  if (!declaration || !/typescript.lib|@webgpu/.test(declaration.getSourceFile().fileName)) return [];
  if (!type) return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`].find(supportOf) ?? [];
  // A mixin has no entry of its own, and a static member is declared in a nameless type.
  const owners = [declaration.parent.name?.text, declaration.parent.parent?.name?.text, type.symbol?.name, 'Element']
    .filter(Boolean)
    .map((name) => name.replace(/^Readonly|Constructor$/g, '').replace(/^\w+\dArray$/, 'TypedArray'));
  const keys = owners.flatMap((owner) => [
    `api.${owner}.${text}`,
    `api.${owner}.${text}_static`,
    `javascript.builtins.${owner}.${text}`,
  ]);
  return keys.find(supportOf) ?? [];
}

function inScript(node) {
  if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return [];
  const keys = ts.isIdentifier(node) ? [keyOf(node)].flat() : [];
  ts.forEachChild(node, (child) => void keys.push(...inScript(child)));
  return keys;
}

const IMPORT =
  /^(?:import|export) (?!type )(?:[^;']*from )?'(\.[^'?]*)|(?<!typeof )\bimport\('(\.[^'?]*)|^#import "(.*)"/gm;

/** Each feature that an entry and all that it may load use, with a file that uses it. */
export function featuresOf(entry) {
  const found = new Map();
  const files = new Set([join(ROOT, entry)]);
  for (const file of files) {
    if (!/\.(ts|css|wgsl)$/.test(file)) continue;
    const text = readFileSync(file, 'utf8');
    for (const match of text.matchAll(IMPORT)) files.add(resolve(dirname(file), match.slice(1).find(Boolean)));
    const script = program.getSourceFile(file);
    const named = file.endsWith('.css') ? inStyles(text).filter(supportOf) : script ? inScript(script) : [];
    for (const key of [...named, ...Object.keys(BY_TEXT).filter((key) => BY_TEXT[key].test(text))])
      found.set(key, file);
  }
  return found;
}
