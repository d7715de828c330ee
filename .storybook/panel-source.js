// Tells the panels of manager.js what the present story shows.
import { addons } from 'storybook/preview-api';
import tags from 'virtual:tags';
import { markupOf } from './markup.js';

const KIT = '<script type="module" src="dist/cdn/meep-elements.js"></script>';

/** Of the elements with the tag's name, the first of those that have the most of the story's arguments. */
function subjectOf(root, tagName, args) {
  const matches = (element) =>
    Object.entries(args).filter(([name, value]) => element.getAttribute(name) === String(value)).length;
  return [...root.querySelectorAll(tagName)].sort((a, b) => matches(b) - matches(a))[0];
}

export function tellPanels({ name, args, canvasElement }) {
  const root = canvasElement.firstElementChild;
  const tag = tags[/^<([\w-]+)/.exec(name)?.[1]];
  const subject = tag && subjectOf(root, tag.tagName, args);
  addons.getChannel().emit('meep/shown', {
    tag: tag && { tagName: tag.tagName, description: tag.description, tables: tag.tables },
    own: subject?.parentElement !== root && subject ? markupOf(subject) : '',
    whole: `${KIT}\n\n${markupOf(...root.children)}`,
  });
}
