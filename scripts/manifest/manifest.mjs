// Builds the Custom Elements Manifest. Beyond the schema, an attribute has `keywords`, `accepts` and a `group`.
import { loadTags } from './load-tags.mjs';
import { lineageOf, readClasses } from './read-source.mjs';
import { describeValues } from './values.mjs';

const MODULE = 'dist/npm/meep-elements.js';
const SURFACE = 'SurfaceElement';

const groupOf = (type) => type.tags.find(({ kind }) => kind === 'group')?.name;

/** A class's members by name, inherited ones included. The `owner` of each is the class that describes it. */
function membersOf(type, classes) {
  const members = new Map();
  for (const owner of lineageOf(type, classes)) {
    for (const [name, member] of owner.members) {
      // A shared attribute is declared as `Other['name']`, and described there.
      // A material's attributes are all listed as those of a surface.
      const isBorrowed = owner.materialMembers.includes(member) && owner.name !== SURFACE;
      const lender = classes.get(isBorrowed ? SURFACE : /^(\w+)\['/.exec(member.type?.text)?.[1]);
      if (!members.has(name)) members.set(name, (lender && membersOf(lender, classes).get(name)) ?? { member, owner });
    }
  }
  return members;
}

function declare(type, specs, classes) {
  const lineage = lineageOf(type, classes);
  const members = membersOf(type, classes);
  const origin = (owner) => (owner === type ? {} : { inheritedFrom: { name: owner.name }, group: groupOf(owner) });
  const tagged = (wanted, more = () => {}) =>
    lineage.flatMap((owner) =>
      owner.tags
        .filter(({ kind }) => kind === wanted)
        .map((tag) => ({ name: tag.name, description: tag.description, ...more(tag), ...origin(owner) })),
    );

  const attributes = [];
  const properties = [...members.values()].map(({ member, owner }) => {
    const spec = specs.find(({ property }) => property === member.name);
    if (!spec) return { ...member, ...origin(owner) };
    const { name: fieldName, description } = member;
    const values = describeValues(spec);
    attributes.push({ name: spec.attribute, fieldName, description, ...values, ...origin(owner) });
    const isKeyword = /^('[\w-]+'( \| |$))+$/.test(values.type.text);
    return { ...member, type: isKeyword ? values.type : member.type, attribute: spec.attribute, ...origin(owner) };
  });

  return {
    kind: 'class',
    customElement: true,
    name: type.name,
    tagName: type.tagName,
    description: type.description,
    superclass: { name: 'ReactiveElement', package: 'lit' },
    // These are the platform's own, which are on whenever they are present.
    attributes: [...attributes, ...tagged('attr', () => ({ type: { text: 'boolean' }, accepts: 'no value' }))],
    members: properties,
    events: tagged('fires', ({ type = 'Event' }) => ({ type: { text: type } })),
    slots: tagged('slot'),
    cssParts: tagged('csspart'),
    cssStates: tagged('cssstate'),
    cssProperties: tagged('cssprop', ({ fallback }) => ({ default: fallback })),
  };
}

export async function buildManifest() {
  const classes = readClasses();
  const tags = [...classes.values()].filter(({ tagName }) => tagName);
  tags.sort((a, b) => (a.tagName < b.tagName ? -1 : 1));
  const { exported, specs } = await loadTags(tags);
  const exports = tags.flatMap(({ name, tagName }) => [
    ...(name in exported ? [{ kind: 'js', name, declaration: { name, module: MODULE } }] : []),
    { kind: 'custom-element-definition', name: tagName, declaration: { name, module: MODULE } },
  ]);
  const declarations = tags.map((type) => declare(type, specs[type.name], classes));
  return { schemaVersion: '2.1.0', modules: [{ kind: 'javascript-module', path: MODULE, declarations, exports }] };
}

export const tagsOf = (manifest) => manifest.modules.flatMap(({ declarations }) => declarations);
