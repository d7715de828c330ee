import { tagsOf } from './manifest.mjs';
import { attributeHelp } from './markdown.mjs';

const markdown = (value) => ({ kind: 'markdown', value });

function completion(attribute) {
  const { name, keywords = [], type } = attribute;
  // With the value set `v`, an editor writes the bare name. That is of no use for a flag that is on already.
  const isBare = type.text.startsWith('boolean') && !type.text.includes('number') && attribute.default !== 'on';
  return {
    name,
    description: markdown(attributeHelp(attribute)),
    ...(isBare ? { valueSet: 'v' } : keywords.length && { values: keywords.map((word) => ({ name: word })) }),
  };
}

const list = (heading, items) =>
  items.length
    ? `\n\n**${heading}**\n${items.map(({ name, description }) => `\n- ${name ? `\`${name}\`` : '(default)'}: ${description}`).join('')}`
    : '';

/** Completion for HTML, in the format of VS Code's `html.customData`. */
export const customData = (manifest) => ({
  version: 1.1,
  tags: tagsOf(manifest).map((tag) => ({
    name: tag.tagName,
    description: markdown(tag.description + list('Events', tag.events) + list('Slots', tag.slots)),
    attributes: tag.attributes.map(completion),
  })),
});
