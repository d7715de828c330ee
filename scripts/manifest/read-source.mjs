// Reads the classes of elements/ and their doc comments. It only parses, since checking the types takes ten times as long.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../tooling/paths.mjs';

// An import would first scan all of it for the names of its exports.
const ts = createRequire(import.meta.url)('typescript');

const HIDDEN = ['private', 'protected', 'static', 'override'];
/** A `@subclassing` member is for the author of a tag, and of no use on the built-in ones. */
const UNLISTED = ['internal', 'subclassing'];
/** The type of an attribute, by the kind of the material's property that it comes from, or for a setting by its own. */
const MATERIAL_TYPES = {
  factor: 'number',
  multiplier: 'number',
  amount: 'number',
  fraction: 'number',
  color: 'Color',
  flag: 'boolean',
  map: 'string | null',
};
const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

/** `@kind {type} [name=fallback] - description`, where all but the kind may be missing. */
function parseTag(text) {
  const [, kind, type, subject = '', description] = /^(\w+)(?: \{(.*?)\})?(?: (?!- )(.*?))??(?: - (.*))?$/.exec(
    oneLine(text),
  );
  const [, name = subject, fallback] = /^\[(.*?)=(.*)\]$/.exec(subject) ?? [];
  return { kind, type, name, fallback, description };
}

function docOf(node) {
  const comment = node.jsDoc?.at(-1).getText() ?? '';
  const [description, ...tags] = comment
    .slice(3, -2)
    .replace(/^\s*\* ?/gm, '')
    .split(/^\s*@/m);
  return { description: oneLine(description), tags: tags.map(parseTag) };
}

const typeOf = ({ type }) => type && { text: oneLine(type.getText()) };

const parameterOf = (parameter) => ({
  name: ts.isIdentifier(parameter.name) ? parameter.name.text : 'options',
  type: typeOf(parameter),
  default: parameter.initializer?.getText(),
  optional: Boolean(parameter.initializer ?? parameter.questionToken) || undefined,
});

const isReadonly = (member) =>
  ts.isGetAccessor(member) || member.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ReadonlyKeyword);

/** A class's own public members, by name. The first of a method's overloads, or of a getter and a setter, speaks for the rest. */
function publicMembers({ members }) {
  const found = new Map();
  for (const member of members) {
    const name = member.name?.getText();
    const { description, tags } = docOf(member);
    if (!name || member.modifiers?.some((modifier) => HIDDEN.includes(modifier.getText()))) continue;
    if (ts.isPrivateIdentifier(member.name) || tags.some(({ kind }) => UNLISTED.includes(kind))) continue;
    if (ts.isSetAccessor(member) && found.has(name)) delete found.get(name).readonly;
    if (found.has(name)) continue;
    const details = ts.isMethodDeclaration(member)
      ? { kind: 'method', parameters: member.parameters.map(parameterOf), return: { type: typeOf(member) } }
      : { kind: 'field', type: typeOf(member), readonly: isReadonly(member) || undefined };
    found.set(name, { name, description, ...details });
  }
  return found;
}

/** The members that `declareMaterialAttributes` gives a class, each described by the comment on its property. */
function materialMembers() {
  const folder = join(ROOT, 'engine/graphics/materials/properties');
  const members = new Map();
  const visit = (node) => {
    if (!ts.isPropertyAssignment(node) || !ts.isCallExpression(node.initializer)) return ts.forEachChild(node, visit);
    const kind = node.initializer.expression.getText();
    const attribute = node.initializer.arguments[0].properties?.find(({ name }) => name.text === 'attribute');
    if (!attribute && kind !== 'multiplier') return;
    const name = kind === 'map' ? attribute.initializer.text : node.name.text;
    const text = MATERIAL_TYPES[kind === 'setting' ? attribute.initializer.text : kind];
    // Left out, it depends on the shape.
    const type = { text: name === 'thickness' ? `${text} | null` : text };
    members.set(name, { name, description: docOf(node).description, kind: 'field', type });
  };
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts')))
    visit(ts.createSourceFile(file, readFileSync(join(folder, file), 'utf8'), ts.ScriptTarget.Latest, true));
  return members;
}

/** A class, and then those that it extends. */
export const lineageOf = (type, classes) => (type ? [type, ...lineageOf(classes.get(type.parent), classes)] : []);

/** Every exported class by name. Those that are defined as tags have a `tagName`. */
export function readClasses() {
  const classes = new Map();
  const material = materialMembers();
  const files = readdirSync(join(ROOT, 'elements'), { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const path of files.map((name) => `elements/${name.replaceAll('\\', '/')}`).sort()) {
    const text = readFileSync(join(ROOT, path), 'utf8');
    if (!/^export (abstract )?class \w+.* extends /m.test(text)) continue;
    for (const node of ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true).statements) {
      if (!ts.isClassDeclaration(node)) continue;
      const name = node.name.text;
      const described = text.includes(`declareMaterialAttributes(${name})`) ? material : new Map();
      classes.set(name, {
        name,
        path,
        tagName: new RegExp(`^define\\('([\\w-]+)', ${name}\\)`, 'm').exec(text)?.[1],
        parent: node.heritageClauses?.[0].types[0].expression.getText(),
        members: new Map([...publicMembers(node), ...described]),
        materialMembers: [...described.values()],
        ...docOf(node),
      });
    }
  }
  return classes;
}
