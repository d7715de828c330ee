// Finds what each name in a shader refers to, by the "Declaration and Scope" chapter of https://www.w3.org/TR/WGSL/.

const DECLARING = new Set(['alias', 'const', 'fn', 'let', 'override', 'struct', 'var']);
const STAGES = new Set(['vertex', 'fragment', 'compute']);

/** The names in these attributes and directives are WGSL's own, whatever the shader declares. */
const ATTRIBUTES_WITH_KEYWORDS = new Set(['builtin', 'diagnostic', 'interpolate']);
const DIRECTIVES = new Set(['diagnostic', 'enable', 'requires']);

/** Cuts a shader's tokens into its declarations and directives. */
function declarationsOf(tokens) {
  const declarations = [[]];
  let depth = 0;
  for (const token of tokens) {
    declarations.at(-1).push(token);
    if (token.text === '{') depth++;
    if (token.text === '}') depth--;
    if (!depth && (token.text === '}' || token.text === ';')) declarations.push([]);
  }
  return declarations;
}

/** The names that can refer to a declaration. Those of members, swizzles and attributes cannot. */
function identifiersOf(tokens, keyword) {
  if (DIRECTIVES.has(tokens[0]?.text)) return new Set();
  let inKeywords = false;
  const isIdentifier = ({ kind, text }, i) => {
    const [before, after] = [tokens[i - 1]?.text, tokens[i + 1]?.text];
    if (before === '@') inKeywords = ATTRIBUTES_WITH_KEYWORDS.has(text);
    if (text === ')') inKeywords = false;
    const isMember = before === '.' || (keyword === 'struct' && after === ':');
    return kind === 'name' && before !== '@' && !inKeywords && !isMember;
  };
  return new Set(tokens.filter(isIdentifier));
}

/** The name that the keyword at `at` declares. That of a variable may come after an address space. */
function nameAfter(tokens, at) {
  if (tokens[at + 1].text === '<') while (tokens[at].text !== '>') at++;
  return tokens[at + 1];
}

/** The identifiers of a function that declare or refer to its parameters and variables. */
function localsOf(tokens, identifiers) {
  const locals = new Set();
  const scopes = [];
  // A name is in scope only after its declaration, so that `let length = length(v);` calls the built-in function.
  const declared = [];
  for (const [i, token] of tokens.entries()) {
    const { text } = token;
    if (text === 'for') scopes.push({ names: new Set(), endsWithBody: true });
    if (text === '{') scopes.push({ names: new Set() });
    if (text === '}' && scopes.pop() && scopes.at(-1)?.endsWithBody) scopes.pop();
    if (text === '{' || text === ';') for (const name of declared.splice(0)) scopes.at(-1).names.add(name.text);
    if (!identifiers.has(token)) continue;
    if (scopes.length && DECLARING.has(text)) declared.push(nameAfter(tokens, i));
    if (!scopes.length && tokens[i + 1].text === ':') declared.push(token);
    if (declared.includes(token) || scopes.some(({ names }) => names.has(text))) locals.add(token);
  }
  return locals;
}

/**
 * A shader's module-scope declarations. Each has its `tokens`, `keyword` and `name`, whether it `isEntryPoint`, and the tokens in
 * it that are `locals` or `globals`. The globals include WGSL's keywords and built-in names.
 */
export function resolveNames(tokens) {
  return declarationsOf(tokens).map((own) => {
    const at = own.findIndex(({ text }) => DECLARING.has(text));
    const keyword = own[at]?.text;
    const identifiers = identifiersOf(own, keyword);
    const locals = keyword === 'fn' ? localsOf(own, identifiers) : new Set();
    return {
      tokens: own,
      keyword,
      name: keyword && nameAfter(own, at).text,
      isEntryPoint: own.some(({ text }, i) => STAGES.has(text) && own[i - 1]?.text === '@'),
      locals: [...locals],
      globals: [...identifiers].filter((token) => !locals.has(token)),
    };
  });
}
