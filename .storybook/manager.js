// Two panels beside the controls: the story's markup, and its tag's reference.
import { createElement as h, Fragment, useSyncExternalStore } from 'react';
import { AddonPanel, DocumentWrapper, Placeholder, SyntaxHighlighter } from 'storybook/internal/components';
import { addons, types } from 'storybook/manager-api';
import { create } from 'storybook/theming';

/** Colouring the town's thousand tags would stall the page. */
const LONGEST_COLOURED = 20_000;

const page = (...children) => h(DocumentWrapper, { style: { padding: '12px 16px' } }, ...children);

const listing = (title, text) =>
  h(
    Fragment,
    null,
    h('h4', null, title),
    h(
      SyntaxHighlighter,
      {
        language: text.length < LONGEST_COLOURED ? 'html' : 'text',
        copyable: true,
        bordered: true,
        padded: true,
        format: false,
      },
      text,
    ),
  );

const markup = ({ own, whole }) =>
  page(own && listing('The tag', own), listing('The whole story, without its scripts and styles', whole));

const withCode = (text) => text.split('`').map((part, i) => (i % 2 ? h('code', null, part) : part));
const row = (type) => (cells) => h('tr', null, ...cells.map((cell) => h(type, { align: 'left' }, ...withCode(cell))));
const table = ({ headings, rows }) => h('table', null, h('tbody', null, row('th')(headings), ...rows.map(row('td'))));

const reference = ({ tag }) =>
  tag
    ? page(h('h3', null, `<${tag.tagName}>`), h('p', null, ...withCode(tag.description)), ...tag.tables.map(table))
    : h(Placeholder, null, 'The stories that are named after a tag have its reference.');

addons.setConfig({ theme: create({ base: 'light', brandTitle: 'meep-elements', colorSecondary: '#2f7f80' }) });

addons.register('meep', (api) => {
  let shown = null;
  api.on('meep/shown', (story) => (shown = story));
  const subscribe = (changed) => api.on('meep/shown', changed);

  for (const [title, view] of Object.entries({ Markup: markup, Reference: reference })) {
    const Panel = ({ active }) => {
      const story = useSyncExternalStore(subscribe, () => shown);
      return h(AddonPanel, { active }, active && story ? view(story) : h('div'));
    };
    addons.add(`meep/${title.toLowerCase()}`, { type: types.PANEL, title, render: Panel });
  }
});
