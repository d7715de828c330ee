/** What a careless reader of WGSL would take for code, or for the end of a comment. */
const LOOKALIKES = [
  'https://x.y',
  '// ',
  '{',
  '\t}',
  ';',
  'fn f(a: u32) {',
  'x: vec4f,',
  '#import "./x.wgsl"',
  '* /',
  'é',
];

/** Joins a shader's tokens with seeded blank space and comments. `random` is a set of dice. */
export function withNoise(tokens, { pick, integer }) {
  const some = (make) => Array.from({ length: integer(3) }, make).join(' ');
  const inBlock = (depth) => pick([() => pick(LOOKALIKES), () => '\n}\n', () => (depth < 3 ? block(depth + 1) : '')])();
  const block = (depth) => `/* ${some(() => inBlock(depth))} */`;
  const line = () => `//${some(() => pick([...LOOKALIKES, '/*', '*/']))}${pick(['\n', '\r\n'])}`;
  const gap = () => ` ${some(() => pick([() => block(0), line, () => '\n', () => '\t'])())}`;
  return tokens.map((token) => gap() + token).join('');
}
