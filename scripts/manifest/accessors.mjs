// A tag's source declares an attribute's property once, as what it reads. This gives the published types its setter.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../tooling/paths.mjs';
import { loadTags } from './load-tags.mjs';
import { lineageOf, readClasses } from './read-source.mjs';
import { setterTypes } from './values.mjs';

const ts = createRequire(import.meta.url)('typescript');

function accessorsOf(spec, read) {
  const given = [...new Set([...read.split(' | '), ...setterTypes(spec)])].join(' | ');
  return `get ${spec.property}(): ${read};\n    set ${spec.property}(value: ${given});`;
}

/** One file of declarations, with a getter and a setter in place of each of a class's attributes. */
function rewrite(text, { name: className, materialMembers }, specs) {
  const file = ts.createSourceFile('tag.d.ts', text, ts.ScriptTarget.Latest, true);
  const { members } = file.statements.find((node) => ts.isClassDeclaration(node) && node.name.text === className);
  // The class itself declares none of a material's attributes, so theirs are added at its end.
  const added = materialMembers.map(({ name, description }) => {
    const spec = specs.find(({ property }) => property === name);
    return `\n    /** ${description} */\n    ${accessorsOf(spec, `MaterialAttributes['${name}']`)}`;
  });
  text = text.slice(0, members.end) + added.join('') + text.slice(members.end);
  for (const member of members.filter(ts.isPropertyDeclaration).reverse()) {
    const name = member.name.getText();
    const spec = specs.find(({ property }) => property === name);
    if (!spec) continue;
    text = text.slice(0, member.getStart()) + accessorsOf(spec, member.type.getText()) + text.slice(member.end);
  }
  return text;
}

/** The new text of the tags' declaration files in a folder, by path. */
export async function withAccessors(folder) {
  const classes = readClasses();
  const tags = [...classes.values()].filter(({ tagName }) => tagName);
  const owners = [...new Set(tags.flatMap((tag) => lineageOf(tag, classes)))];
  const { specs } = await loadTags(owners);
  const files = {};
  for (const owner of owners) {
    const { name, path } = owner;
    const declared = `${folder}/${path.replace(/\.ts$/, '.d.ts')}`;
    files[declared] = rewrite(files[declared] ?? readFileSync(join(ROOT, declared), 'utf8'), owner, specs[name]);
  }
  return files;
}
