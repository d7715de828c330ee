// Reads what the package makes public from its declarations: each entry's exports, and every type that those lead to.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CACHE, ROOT } from './paths.mjs';

const ts = createRequire(import.meta.url)('typescript');

/** A build and a test may read them at once. */
const FOLDER = join(CACHE, `surface-${process.pid}`);

/** These follow from the description of a material, and the tag reference pins its attributes. */
const DERIVED = ['Material', 'MaterialAttributes'];

/** Each entry point that has source of its own, with its file of declarations. */
function emitEntries() {
  rmSync(FOLDER, { recursive: true, force: true });
  const options = ['--noEmit', 'false', '--emitDeclarationOnly', '--noCheck', '--outDir', FOLDER];
  execFileSync(process.execPath, ['node_modules/typescript-7/bin/tsc', '-p', '.', ...options], { cwd: ROOT });
  const { name, exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return Object.entries(exports)
    .filter(([path, { types }]) => types && path !== './jsx')
    .map(([path, { types }]) => [name + path.slice(1), types.replace('./dist/types', FOLDER)]);
}

const isHidden = (member) =>
  ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  (member.name && ts.isPrivateIdentifier(member.name));

/** Gives `exports` by entry, public `members` by class or interface, and the `trails` from an export to each type. */
export function readSurface() {
  const entries = emitEntries();
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    { module: ts.ModuleKind.Preserve, noLib: true, types: [] },
  );
  const checker = program.getTypeChecker();
  const members = new Map();
  const seen = new Set();
  const [trail, trails] = [[], new Map()];

  function reach(alias) {
    const symbol = alias && alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    if (!symbol || seen.has(symbol) || DERIVED.includes(symbol.name)) return;
    seen.add(symbol);
    trail.push(symbol.name);
    trails.set(symbol.name, trail.join(' → '));
    for (const node of symbol.declarations ?? []) {
      if (node.getSourceFile().fileName.includes('/node_modules/')) continue;
      if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
        const names = node.members.flatMap((member) => (isHidden(member) ? [] : (member.name?.getText() ?? [])));
        members.set(symbol.name, new Set([...(members.get(symbol.name) ?? []), ...names]));
      }
      visit(node);
    }
    trail.pop();
  }

  function visit(node) {
    if (ts.isClassElement(node) && isHidden(node)) return;
    const name = node.typeName ?? node.exprName ?? node.qualifier;
    if (name) reach(checker.getSymbolAtLocation(name));
    if (ts.isExpressionWithTypeArguments(node)) reach(checker.getSymbolAtLocation(node.expression));
    ts.forEachChild(node, visit);
  }

  const exports = new Map();
  for (const [entry, file] of entries) {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    symbols.forEach(reach);
    exports.set(entry, new Set(symbols.map(({ name }) => name)));
  }
  rmSync(FOLDER, { recursive: true });
  return { exports, members, trails };
}
