// Chooses the members that a minifier may rename. It renames by name and not by type, so a name is chosen only if the
// type checker traces every use of it to the project's own classes, and no page or string can know it.
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { VIEWER_ROOTS } from './chunks.mjs';
import { ROOT } from './paths.mjs';
import { readSurface } from './surface.mjs';

const LETTERS = [...'etnrisaocludfhpmgbvyxwkjqzETNRISAOCLUDFHPMGBVYXWKJQZ'];

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

const nameOf = ({ name }) => (name && ts.isIdentifier(name) ? name.text : undefined);
const isMember = (node) => ts.isClassElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);
const isForeign = ({ isDeclarationFile, fileName }) => isDeclarationFile || fileName.includes('/node_modules/');

/** The interfaces that classes implement, and those that these extend. Any other may describe a file or a module. */
function implementedIn(files, checker) {
  const found = new Set();
  const add = ({ heritageClauses = [] }) => {
    for (const type of heritageClauses.flatMap(({ types }) => types)) {
      for (const declaration of checker.getTypeAtLocation(type).symbol?.declarations ?? []) {
        if (ts.isInterfaceDeclaration(declaration) && found.size < found.add(declaration).size) add(declaration);
      }
    }
  };
  for (const file of files) walk(file, (node) => ts.isClassLike(node) && add(node));
  return found;
}

/** The names in some files and in all that they import at once, in the order in which a bundle would have them. */
function namesFrom(roots, program) {
  const [seen, names] = [new Set(), new Set()];
  const visit = (path) => {
    const file = seen.size < seen.add(path).size && program.getSourceFile(path);
    if (!file) return;
    for (const { moduleSpecifier, importClause, isTypeOnly } of file.statements) {
      if (moduleSpecifier && !isTypeOnly && !importClause?.isTypeOnly) visit(join(dirname(path), moduleSpecifier.text));
    }
    walk(file, (node) => (isMember(node) || ts.isPropertyAccessExpression(node)) && names.add(nameOf(node)));
  };
  roots.forEach(visit);
  return names;
}

/** Commonest letters first, which gzip codes in the fewest bits. */
const SHORT_NAMES = [
  ...LETTERS,
  ...LETTERS.flatMap((first, i) => LETTERS.map((second, k) => [first + second, i + k]))
    .sort((a, b) => a[1] - b[1])
    .map(([name]) => name),
];

/**
 * Gives each such name a short one. `isPublic` takes a member's declaration, and `kept` has more names to leave alone.
 * The names that the files `favoured` lead to get the best.
 */
export function shortNames(program, isPublic, kept = [], favoured = []) {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !isForeign(file));
  const implemented = implementedIn(files, checker);
  const isOurs = (node) =>
    nameOf(node) && !isForeign(node.getSourceFile()) && (isMember(node) || implemented.has(node.parent));
  const [members, fixed, taken] = [new Set(), new Set(kept), new Set()];
  /** By name, a function for each use of it that finds what it refers to. */
  const uses = new Map();
  const use = (name, resolve) =>
    uses
      .set(name, uses.get(name) ?? [])
      .get(name)
      .push(resolve);

  for (const file of program.getSourceFiles()) {
    walk(file, (node) => {
      const name = nameOf(node);
      if (ts.isStringLiteralLike(node) && !isForeign(file) && !ts.isLiteralTypeNode(node.parent)) fixed.add(node.text);
      else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
        const { text } = node.propertyName ?? node.name;
        use(text, () => checker.getTypeAtLocation(node.parent).getProperty(text));
      } else if (!name) return;
      else if (ts.isPropertyAccessExpression(node)) use(name, () => checker.getSymbolAtLocation(node.name));
      else if (isMember(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node)) {
        // An object's keys may be listed, a decorator is told its field's name, and the platform calls its own.
        const isInternal = isOurs(node) && !node.modifiers?.some(ts.isDecorator) && !isPublic(node);
        (isInternal ? members : fixed).add(name);
        taken.add(name);
      }
    });
  }

  const isTraced = (resolve) => {
    const declarations = resolve()?.declarations;
    return declarations?.length && declarations.every(isOurs);
  };
  const countOf = (name) => uses.get(name)?.length ?? 0;
  const chosen = [...members].filter(
    (name) => name.length > 2 && !fixed.has(name) && (uses.get(name) ?? []).every(isTraced),
  );
  chosen.sort((a, b) => countOf(b) - countOf(a) || (a < b ? -1 : 1));
  const ordered = new Set([...[...namesFrom(favoured, program)].filter((name) => chosen.includes(name)), ...chosen]);
  const free = SHORT_NAMES.filter((name) => !taken.has(name) && !fixed.has(name) && !uses.has(name));
  return Object.fromEntries([...ordered].slice(0, free.length).map((name, i) => [name, free[i]]));
}

/** The options of esbuild that rename the project's internal members, alike in every script and worker. */
export function renamingOptions() {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const { members } = readSurface();
  const published = new Set([...members.values()].flatMap((names) => [...names]));
  // A page that extends a class sees its protected members too.
  const isInherited = (node) =>
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Protected &&
    members.has(nameOf(ts.findAncestor(node, ts.isClassLike))) &&
    !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');
  const favoured = VIEWER_ROOTS.map((path) => join(ROOT, path));
  const mangleCache = shortNames(ts.createProgram(fileNames, options), isInherited, published, favoured);
  return { mangleProps: RegExp(`^(${Object.keys(mangleCache).join('|')})$`), mangleCache };
}
