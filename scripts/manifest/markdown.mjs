// The tags as Markdown: the reference in docs/, and the pieces of it that editors and Storybook show.
import { tagsOf } from './manifest.mjs';

const code = (text) => (text ? `\`${text}\`` : '');
const anchorOf = (heading) => `#${heading.toLowerCase().replaceAll(' ', '-')}`;

const table = (headings, rows) => ({ headings, rows });

function tableText({ headings, rows }) {
  const line = (cells) => `| ${cells.map((cell = '') => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length ? [headings, headings.map(() => '---'), ...rows].map(line).join('\n') : '';
}

const paragraphs = (...parts) =>
  parts
    .flat()
    .map((part) => (part.rows ? tableText(part) : part))
    .filter(Boolean)
    .join('\n\n');

/** What an attribute accepts, with its keywords and examples set as code. */
const acceptsText = ({ accepts, keywords = [] }) =>
  accepts.replace(/"(.*?)"|[\w-]+/g, (word, example) =>
    example || keywords.includes(word) ? code(example ?? word) : word,
  );

/** What an editor shows for an attribute. */
export function attributeHelp(attribute) {
  const fallback = attribute.default ? ` The default is ${code(attribute.default)}.` : '';
  return `${attribute.description}\n\nIt takes ${acceptsText(attribute)}.${fallback}`;
}

const attributeTable = (attributes) =>
  table(
    ['Attribute', 'Takes', 'Default', 'Meaning'],
    attributes.map((each) => [code(each.name), acceptsText(each), code(each.default), each.description]),
  );

function memberRow({ name, kind, parameters, type, readonly, description, return: result }) {
  if (kind === 'field') return [code(name), `${code(type?.text)}${readonly ? ', read-only' : ''}`, description];
  const list = parameters.map((parameter) => parameter.name + (parameter.optional ? '?' : '')).join(', ');
  return [code(`${name}(${list})`), code(result.type?.text), description];
}

const eventTable = (events) =>
  table(
    ['Event', 'Type', 'When'],
    events.map(({ name, type, description }) => [code(name), code(type.text), description]),
  );

const named = (heading, items) =>
  table(
    [heading, 'Meaning'],
    items.map(({ name, description }) => [code(name) || '(default)', description]),
  );

/** A tag's tables, each as `{ headings, rows }`. The first is of its attributes. */
export const tablesOf = (tag) => [
  attributeTable(tag.attributes),
  table(['Member', 'Gives', 'Meaning'], tag.members.filter(({ attribute }) => !attribute).map(memberRow)),
  eventTable(tag.events),
  named('Slot', tag.slots),
  named('Part', tag.cssParts),
  named('State', tag.cssStates),
  table(
    ['CSS property', 'Default', 'Meaning'],
    tag.cssProperties.map((each) => [code(each.name), code(each.default), each.description]),
  ),
];

const unique = (items) => [...new Set(items)];

/** All of docs/tags.md. What many tags share is given once, at the end. */
export function referencePage(manifest) {
  const tags = tagsOf(manifest);
  const isOnAll = (event) => tags.every(({ events }) => events.some(({ name }) => name === event.name));
  const groupsOf = (attributes) => unique(attributes.flatMap(({ group }) => group ?? []));
  const shared = new Map(tags.flatMap((tag) => tag.attributes).map((each) => [`${each.group} ${each.name}`, each]));
  const inGroup = (attributes, name) => [...attributes].filter(({ group }) => group === name);

  const section = (tag) => {
    const links = groupsOf(tag.attributes).map((group) => {
      const names = inGroup(tag.attributes, group).map(({ name }) => code(name));
      return `- [${group}](${anchorOf(group)}): ${names.join(', ')}`;
    });
    const own = { attributes: inGroup(tag.attributes), events: tag.events.filter((event) => !isOnAll(event)) };
    const [attributes, ...others] = tablesOf({ ...tag, ...own });
    return [`### ${code(`<${tag.tagName}>`)}`, tag.description, attributes, links.join('\n'), ...others];
  };
  const families = unique(tags.map(({ tagName }) => /^(meep|audio|acoustic)-/.exec(tagName)?.[0] ?? ''));
  const familyOf = ({ tagName }) => families.find((prefix) => prefix && tagName.startsWith(prefix)) ?? '';
  const index = families.map((prefix) => {
    const links = tags.filter((tag) => familyOf(tag) === prefix).map(({ tagName }) => `[${tagName}](#${tagName})`);
    return `- ${links.join(', ')}`;
  });

  return `${paragraphs(
    '# Tag reference',
    '<!-- `npm run docs` writes this page from the doc comments in elements/. Edit those. -->',
    'Each attribute is also a camelCase property. [Values](values.md) has the rules for flags, vectors and units.',
    index.join('\n'),
    'Every tag fires these.',
    eventTable(tags[0].events.filter(isOnAll)),
    '## Tags',
    tags.flatMap(section),
    '## Shared attributes',
    groupsOf([...shared.values()])
      .sort()
      .flatMap((group) => [`### ${group}`, attributeTable(inGroup(shared.values(), group))]),
  )}\n`;
}
