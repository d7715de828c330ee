// Joins shaders that scripts/tooling/glsl.mjs has translated. Each has a declaration to a line, in which the name that is
// declared begins with a dollar sign, and the names of other declarations with an underscore.

export type Constants = Readonly<Record<string, number>>;

const PRECISE = 'float int sampler2D usampler2D sampler2DArray sampler2DArrayShadow'.replace(
  /\w+/g,
  'precision highp $&;',
);

/**
 * One stage's source, with only what its entry point reaches. Where a part declares a name again, all uses reach the
 * new declaration, and `base_name` is the one that it has replaced. `constants` are the values of overrides.
 */
export function link(parts: readonly string[], entry: string, constants: Constants, ending = ''): string {
  const declared = new Map<string, string>();
  parts.forEach((part, level) => {
    for (const line of part.split('\n')) {
      const [, name] = /\$(\w+)/.exec(line) as string[];
      declared.set(name + level, declared.get(name) as string);
      declared.set(name, line.replace(/\b_base_(\w+)/g, `_$1${level}`));
    }
  });
  let source = PRECISE;
  const visit = (name: string): void => {
    const line = declared.get(name);
    if (!line) return;
    declared.delete(name);
    for (const [, used] of line.matchAll(/\b_(\w+)/g)) visit(used);
    const own = name in constants ? line.replace(/(\w+)( \S+=).*/, `$1$2$1(${constants[name]});`) : line;
    source += `${own.replace(/\$\w+/, `_${name}`)}\n`;
  };
  visit(entry);
  const extension = source.includes('gl_SampleMask') ? '#extension GL_OES_sample_variables:require\n' : '';
  return `#version 300 es\n${extension}${source}void main(){${entry && `_${entry}();`}${ending}}`;
}
