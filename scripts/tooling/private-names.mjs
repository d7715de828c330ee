// Shortens the names of members that no page can reach, which a minifier cannot tell from the others.
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { ROOT, TAG_ENTRY_POINTS } from './paths.mjs';
import { shortNames } from './short-names.mjs';

function visit(node, action) {
  action(node);
  ts.forEachChild(node, (child) => visit(child, action));
}

const hasFlag = (node, flag) => (ts.getCombinedModifierFlags(node) & flag) !== 0;

const membersOf = ({ members }) =>
  members
    .flatMap((member) =>
      ts.isConstructorDeclaration(member)
        ? member.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, member))
        : member,
    )
    .filter(({ name }) => name && ts.isIdentifier(name));

/** Classes that share a root, and so must share their names. Null stands for all roots that are not plainly ours. */
function familiesOf(files, checker) {
  const rootOf = (node) => {
    const base = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    if (!base) return node;
    const parent = checker.getTypeAtLocation(base.expression).symbol?.valueDeclaration;
    return parent && ts.isClassDeclaration(parent) && files.includes(parent.getSourceFile()) ? rootOf(parent) : null;
  };
  const families = new Map();
  const add = (root, node) => families.set(root, [...(families.get(root) ?? []), node]);
  for (const file of files) visit(file, (node) => ts.isClassLike(node) && add(rootOf(node), node));
  return families;
}

/** The new name of each member that gets one. */
function renameFamily(classes, foreign) {
  const taken = new Set();
  const kept = new Set();
  for (const node of classes) {
    // The checker cannot see which members such a call names.
    if (/\b(Object|Reflect)\.\w+\(\s*this\s*[,)]/.test(node.getText()))
      visit(node, (inner) => ts.isIdentifier(inner) && kept.add(inner.text));
    // A parameter that is a member too must not hide a variable.
    visit(node, (inner) => ts.isIdentifier(inner) && taken.add(inner.text));
    // A string may be a key.
    visit(node.getSourceFile(), (inner) => ts.isStringLiteralLike(inner) && kept.add(inner.text));
  }
  // A tag's protected members are Lit's, or are there for a page's own subclass.
  const hidden = foreign ? ts.ModifierFlags.Private : ts.ModifierFlags.NonPublicAccessibilityModifier;
  const members = classes.flatMap(membersOf);
  for (const member of members)
    if (!hasFlag(member, hidden) || hasFlag(member, ts.ModifierFlags.Ambient) || ts.getDecorators(member)?.length)
      kept.add(member.name.text);
  // A page may hang its own properties on a tag.
  const nameFor = shortNames(foreign ? '$' : '', taken);
  return members.filter(({ name }) => !kept.has(name.text)).map((member) => [member, nameFor(member.name.text)]);
}

/** The names that must stay wherever they stand: a library's, those of plain data, and any that a string may be a key to. */
function fixedNames(program, files) {
  const fixed = new Set();
  for (const file of program.getSourceFiles()) {
    const ours = files.includes(file);
    visit(file, (node) => {
      const isKey = ts.isTypeElement(node) && !ts.isClassLike(node.parent);
      if (ours ? ts.isStringLiteralLike(node) : ts.isIdentifier(node)) fixed.add(node.text);
      else if (isKey || (node.parent && ts.isObjectLiteralExpression(node.parent))) fixed.add(node.name?.text);
    });
  }
  return fixed;
}

/** The members of classes that are no tag, no event and no export of the tags, and the `@internal` ones of any class. */
function renameInner(program, files, families, entries) {
  const checker = program.getTypeChecker();
  const exported = entries
    .flatMap((entry) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .map((symbol) => symbol.valueDeclaration);
  const fixed = fixedNames(program, files);
  const isInternal = (member) => ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'internal');
  for (const [root, classes] of families) {
    if (root && !classes.some((node) => exported.includes(node))) continue;
    for (const member of classes.flatMap(membersOf)) {
      if (!isInternal(member) && !hasFlag(member, ts.ModifierFlags.Private)) fixed.add(member.name.text);
    }
  }
  const nameFor = shortNames('_', fixed);
  const members = [...families.values()].flat().flatMap(membersOf);
  return members.filter(({ name }) => !fixed.has(name.text)).map((member) => [member, nameFor(member.name.text)]);
}

function rewrite(file, checker, names) {
  const nameOf = (symbol) => names.get(symbol?.declarations?.[0]);
  const replacement = (node) => {
    const { parent, text } = node;
    if (ts.isShorthandPropertyAssignment(parent) && parent.name === node) {
      const name = nameOf(checker.getShorthandAssignmentValueSymbol(parent));
      return name && `${text}: ${name}`;
    }
    const pattern = ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && parent.parent;
    if (pattern && (parent.propertyName ?? parent.name) === node && !parent.dotDotDotToken) {
      const name = nameOf(checker.getPropertyOfType(checker.getApparentType(checker.getTypeAtLocation(pattern)), text));
      return name && (parent.propertyName ? name : `${name}: ${text}`);
    }
    return nameOf(checker.getSymbolAtLocation(node));
  };
  const candidates = new Set([...names.keys()].map(({ name }) => name.text));
  let [out, done] = ['', 0];
  visit(file, (node) => {
    const text = ts.isIdentifier(node) && candidates.has(node.text) && replacement(node);
    if (!text) return;
    out += file.text.slice(done, node.getStart()) + text;
    done = node.end;
  });
  return out + file.text.slice(done);
}

/** The project's sources with those names shortened, by path. The type checker finds each use. */
export function withShortPrivateNames(
  configPath = join(ROOT, 'tsconfig.json'),
  entries = Object.values(TAG_ENTRY_POINTS),
) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: console.error };
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(configPath, {}, host);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const files = fileNames.map((name) => program.getSourceFile(name)).filter((file) => !file.isDeclarationFile);
  const families = familiesOf(files, checker);
  const names = new Map([
    ...renameInner(
      program,
      files,
      families,
      entries.map((entry) => join(dirname(configPath), entry)),
    ),
    ...[...families].flatMap(([root, classes]) => renameFamily(classes, !root)),
  ]);
  return new Map(files.map((file) => [resolve(file.fileName), rewrite(file, checker, names)]));
}
