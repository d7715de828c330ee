// Splits WGSL into tokens, by the "Textual Structure" chapter of https://www.w3.org/TR/WGSL/.

const sticky = (...patterns) => RegExp(patterns.map(({ source }) => source).join('|'), 'uy');

const IGNORED = sticky(/\p{Pattern_White_Space}+/u, /\/\/[^\n-\r\x85\u2028\u2029]*/u);

const KINDS = Object.entries({
  name: sticky(/[_\p{XID_Start}]\p{XID_Continue}*/u),
  number: sticky(
    /0[xX][\da-fA-F]*\.?[\da-fA-F]*(?:[pP][+-]?\d+)?[iufh]?/u,
    /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[iufh]?/u,
  ),
  symbol: sticky(/<<=|>>=|->|&&|\|\||<<|>>|\+\+|--|[-+*/%&|^<>=!]=?/u, /[~@()[\]{}:;,.]/u),
  // These are the project's own: see wgsl.mjs.
  import: sticky(/#(?:import|extend)[ \t]+"[^"\n]+"/u),
});

function matchAt(pattern, source, at) {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

/** Block comments nest, and `//` means nothing inside one. Gives nothing for a comment that is never closed. */
function blockCommentAt(source, start) {
  const marks = Object.assign(/\/\*|\*\//g, { lastIndex: start });
  for (let depth = 0, mark; (mark = marks.exec(source));) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (!depth) return source.slice(start, marks.lastIndex);
  }
}

function tokenAt(source, start) {
  for (const [kind, pattern] of KINDS) {
    const text = matchAt(pattern, source, start);
    if (text) return { kind, text, start };
  }
}

/** Each token's `kind`, `text` and `start`, without comments or blank space. `path` is for errors. */
export function tokenize(source, path = 'A shader') {
  const tokens = [];
  for (let at = 0; at < source.length;) {
    const isComment = source.startsWith('/*', at);
    const ignored = isComment ? blockCommentAt(source, at) : matchAt(IGNORED, source, at);
    const token = ignored || isComment ? undefined : tokenAt(source, at);
    if (!ignored && !token) {
      const problem = isComment ? 'a comment that is never closed' : `a stray ${JSON.stringify(source[at])}`;
      throw new Error(`${path} has ${problem} in line ${source.slice(0, at).split('\n').length}.`);
    }
    if (token) tokens.push(token);
    at += (ignored ?? token.text).length;
  }
  return tokens;
}

/** Whether two tokens would be read otherwise with nothing between them, as `- -` and `/ *` would. */
export function needSpace(first, second) {
  if (first.kind !== 'symbol' && second.kind !== 'symbol') return true;
  const joined = first.text + second.text;
  return /^\/[/*]/.test(joined) || tokenAt(joined, 0).text !== first.text;
}

/** The same tokens, in the same lines and columns. */
export function withoutComments(source) {
  const blank = (from, to) => source.slice(from, to).replace(/[^\n]/g, ' ');
  let code = '';
  for (const { text, start } of tokenize(source)) code += blank(code.length, start) + text;
  return code + blank(code.length);
}

/** A file's texts, with each `#import` or `#extend` between two of them, as `{ file, extended }`. */
export function splitAtImports(source, path) {
  const parts = [];
  let done = 0;
  for (const { kind, text, start } of tokenize(source, path)) {
    if (kind !== 'import') continue;
    parts.push(source.slice(done, start), { file: text.split('"')[1], extended: text.startsWith('#extend') });
    done = start + text.length;
  }
  // A comment in the last line must not run on into the importing file.
  return [...parts, source.slice(done).replace(/(?<!\n)$/, '\n')];
}
