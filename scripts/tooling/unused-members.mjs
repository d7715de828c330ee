// A bundler drops a class that is never named, but keeps every method of one that is. A worker's script is whole, so
// a method whose name appears nowhere else in it can never be called.
import { transform } from 'esbuild';
import { parseAst } from 'rollup/parseAst';

/** The browser calls these by itself. */
const CALLED_FROM_OUTSIDE = [
  'constructor',
  'handleEvent',
  'next',
  'parameterDescriptors',
  'process',
  'return',
  'then',
  'toJSON',
  'toString',
  'valueOf',
];

function visit(node, action) {
  if (action(node) === false) return;
  for (const value of Object.values(node))
    for (const child of Array.isArray(value) ? value : [value]) if (child?.type) visit(child, action);
}

/** The methods that no reachable code names. */
function unusedMethods(program) {
  const named = new Set(CALLED_FROM_OUTSIDE);
  const waiting = new Map();
  const queue = [program];
  const use = (name) => {
    named.add(name);
    queue.push(...(waiting.get(name) ?? []).map(({ value }) => value));
    waiting.delete(name);
  };
  for (const root of queue) {
    visit(root, (node) => {
      if (node.type === 'MethodDefinition' && !node.computed && node.key.type === 'Identifier') {
        const { name } = node.key;
        if (!named.has(name)) waiting.set(name, [...(waiting.get(name) ?? []), node]);
        return named.has(name);
      } else if (node.type === 'MemberExpression' && !node.computed) use(node.property.name);
      else if (node.type === 'ObjectPattern') node.properties.forEach(({ key }) => use(key?.name));
      else if (node.type === 'Literal') use(node.value);
      return true;
    });
  }
  return [...waiting.values()].flat();
}

const hasStaticFields = ({ type, body }) =>
  type === 'ClassExpression' && body.body.some((member) => member.static && member.type === 'PropertyDefinition');

const joinsLists = ({ type, elements }) =>
  type === 'ArrayExpression' && elements.every((element) => (element?.argument ?? element)?.type === 'Identifier');

/** esbuild cannot prove either harmless, so it keeps them and all that they name. This wraps each so that it may go. */
const markedPure = (code, program) =>
  program.body
    .flatMap(({ declarations = [] }) => declarations.map(({ init }) => init))
    .filter((init) => init && (hasStaticFields(init) || joinsLists(init)))
    .map(({ start, end }) => ({ start, end, text: `/* @__PURE__ */ (() => ${code.slice(start, end)})()` }));

function edited(code, edits) {
  let [out, done] = ['', 0];
  for (const { start, end, text = '' } of edits.sort((a, b) => a.start - b.start)) {
    out += code.slice(done, start) + text;
    done = end;
  }
  return out + code.slice(done);
}

/** Takes a bundle that imports and exports nothing, as a module. */
export async function withoutUnusedMembers(bundled) {
  const shake = async (code) => (await transform(code, { format: 'esm', treeShaking: true })).code;
  let code = await shake(edited(bundled, markedPure(bundled, parseAst(bundled))));
  // Each pass frees classes and functions, which were the only users of more methods.
  for (let unused; (unused = unusedMethods(parseAst(code))).length;) code = await shake(edited(code, unused));
  return code;
}
