import { expect } from '@open-wc/testing';
import { PageSource } from '../../../elements/inspector/save/page-source.ts';
import { pair, pairOnly } from '../../../elements/inspector/save/pairing.ts';
import { dice } from '../../support/random.js';

const utf8 = (text) => new TextEncoder().encode(text);
const textOf = (bytes, encoding = 'utf-8') => new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);

/** The file with changes to its `<meep-box>` tags, in order. */
function patch(bytes, changes, encoding = 'utf-8') {
  const source = new PageSource(bytes, encoding);
  const boxes = source.signatures.flatMap(([name], index) => (name === 'meep-box' ? index : []));
  return source.patched(new Map(changes.map((own, i) => [boxes[i], new Map(Object.entries(own))])));
}

const patchText = (text, ...changes) => textOf(patch(utf8(text), changes));

describe("patching a page's source", () => {
  it('changes a value and nothing else: not comments, scripts, case, quotes, line ends or the byte order mark', () => {
    const page = (value) =>
      `\ufeff<!DOCTYPE html>\r\n<title>Café ☕ <meep-box size=1></title>\r\n<!-- <meep-box size="1"> -->\n` +
      `<script>'<meep-box size="1">'</script><template><meep-box size="1"></meep-box></template>\r` +
      `<MEEP-BOX id="é>"\tSIZE = '${value}'\r\n  color=red ></MEEP-BOX>`;
    expect(patchText(page('1'), { size: '2 3 4', color: 'red' })).to.equal(page('2 3 4'));
  });

  for (const [before, changes, after] of [
    ['<meep-box size=1>', { size: '2' }, '<meep-box size=2>'],
    ['<meep-box size=1>', { size: '1 2 3' }, '<meep-box size="1 2 3">'],
    ['<meep-box unlit>', { unlit: 'off' }, '<meep-box unlit="off">'],
    ['<meep-box/>', { unlit: '', id: 'a' }, '<meep-box unlit id="a"/>'],
    ['<meep-box\r\n  id="a"\r\n>', { size: '2' }, '<meep-box\r\n  id="a"\r\n  size="2"\r\n>'],
    ['<meep-box id="a" size="1" unlit>', { size: null }, '<meep-box id="a" unlit>'],
    ['<meep-box size="1"id="a" size="2">', { size: null }, '<meep-box id="a">'],
    ['<meep-box id=>', { size: '2' }, '<meep-box id="" size="2">'],
    ['<meep-box id="a">', { id: '"><b>&amp;\'' }, '<meep-box id="&quot;&gt;&lt;b&gt;&amp;amp;\'">'],
  ]) {
    it(`makes ${JSON.stringify(before)} into ${JSON.stringify(after)}`, () => {
      expect(patchText(before, changes)).to.equal(after);
    });
  }

  it('keeps other encodings, and bytes that are in none', () => {
    const latin = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
    const old = patch(latin('<p>caf\xe9\xa0</p><meep-box id="\xe9">'), [{ id: 'é', title: '☕' }], 'windows-1252');
    expect([...old]).to.eql([...latin('<p>caf\xe9\xa0</p><meep-box id="\xe9" title="&#9749;">')]);
    const broken = patch(latin('\xff\xc3<meep-box id="a">\xe2'), [{ id: 'b' }]);
    expect([...broken]).to.eql([...latin('\xff\xc3<meep-box id="b">\xe2')]);
    const wide = new Uint8Array(Uint16Array.from('\ufeff☕<meep-box id="a">', (unit) => unit.charCodeAt(0)).buffer);
    expect(textOf(patch(wide, [{ id: 'bc' }], 'utf-16le'), 'utf-16le')).to.equal('\ufeff☕<meep-box id="bc">');
  });

  it('reads back in the browser as the same edits made to its DOM, for any way of writing tags', () => {
    const { pick, integer } = dice(5);
    const some = (make, most) => Array.from({ length: integer(most + 1) }, make);
    const names = ['size', 'color', 'id', 'unlit'];
    const word = () =>
      some(() => pick(['a', '1', ' ', '"', "'", '>', '/', '&', '&lt;', '=', 'é', '😀', '\r\n']), 4).join('');
    const value = () =>
      pick([
        '',
        `="${word().replaceAll('"', '')}"`,
        ` = '${word().replaceAll("'", '')}'`,
        `=x${word().replace(/[\s>]/g, '')}`,
      ]);
    const attribute = () => pick([' ', '\r\n  ', '\t', ' /']) + pick([...names, 'SIZE']) + value();
    const tag = () => `<meep-box${some(attribute, 4).join('')}${pick(['>', ' >', '/>', '\n/>'])}</meep-box>`;
    const filler = () => pick(['', '\r\n', '<!-- <meep-box> -->', 'é😀', '<div title="<meep-box>">', '<p>']);
    const read = (text) => new DOMParser().parseFromString(text, 'text/html');
    const described = (page) =>
      [...page.querySelectorAll('*')].map((each) =>
        [...each.attributes].map(({ name, value }) => [name, value]).sort(),
      );
    for (let round = 0; round < 400; round++) {
      const text = filler() + some(() => tag() + filler(), 4).join('');
      const page = read(text);
      const changes = [...page.querySelectorAll('meep-box')].map((box) => {
        const own = Object.fromEntries(some(() => [pick(names), integer(3) ? word() : null], 3));
        for (const [name, value] of Object.entries(own)) {
          if (value === null) box.removeAttribute(name);
          else box.setAttribute(name, value);
        }
        return own;
      });
      const patched = patchText(text, ...changes);
      expect(described(read(patched)), JSON.stringify([text, changes, patched])).to.eql(described(page));
      expect(read(patched).body.textContent).to.equal(page.body.textContent);
      expect(patchText(text)).to.equal(text);
    }
  });
});

describe("pairing a page's tags with its source", () => {
  /** `<g>` and `<b>` stand for a group and a box. */
  const outline = (text) => new PageSource(utf8(text.replace(/<(\/?)([gb])\b/g, '<$1meep-$2')), 'utf-8');
  const pairs = (live, written, untouched) => Object.fromEntries(pair(outline(live), outline(written), untouched));
  const boxes = (...all) => all.map((attributes) => `<b ${attributes}></b>`).join('');

  it("pairs the page's own tags, and looks through other libraries' elements whatever becomes of them", () => {
    const page = (state) => outline(`<x-menu></x-menu><g><x-wrap ${state}><my-hill></my-hill><b></b></x-wrap></g>`);
    const found = pairOnly((name) => !name.startsWith('x-'), page('ready'), page(''), false);
    expect(Object.fromEntries(found)).to.eql({ 1: 1, 3: 3, 4: 4 });
  });

  it('passes over what a script has added or removed, and knows a changed tag by its id', () => {
    expect(pairs(boxes('a=0', 'a=1', 'a=2'), boxes('a=2', 'a=1'))).to.eql({ 1: 1, 2: 0 });
    expect(pairs(boxes('a=2'), boxes('a=1', 'a=2'))).to.eql({ 0: 1 });
    expect(pairs(boxes('a=1', 'id=x a=9'), boxes('id=x a=1', 'a=1'))).to.eql({ 0: 1, 1: 0 });
  });

  it('tells like children by their groups, and like groups by their children', () => {
    const [one, two] = ['<g a=1><b></b></g>', '<g a=2><b></b></g>'];
    expect(pairs(two + one, one + two)).to.eql({ 0: 2, 1: 3, 2: 0, 3: 1 });
    const [red, blue] = ['red', 'blue'].map((color) => `<g>${boxes('', `color=${color}`)}</g>`);
    expect(pairs(blue + red, red + blue)).to.include({ 1: 4, 4: 1 });
  });

  it('keeps twins in order only if no script can have moved them', () => {
    expect(pairs(boxes('', ''), boxes('', ''), true)).to.eql({ 0: 0, 1: 1 });
    expect(pairs(boxes('', ''), boxes('', ''), false)).to.eql({});
  });

  it('makes no guess at a copy, a lookalike, or a tag that has been changed into the likeness of another', () => {
    expect(pairs(boxes('a=1', 'a=1'), boxes('a=1'))).to.eql({});
    expect(pairs(boxes('a=1 b=9', 'c=1'), boxes('a=1 b=2', 'c=1'))).to.eql({ 1: 1 });
    expect(pairs('<g a=9><b></b></g>', '<g a=1><b></b></g>')).to.eql({});
    expect(pairs(boxes('x=1', 'x=2', 'x=3'), boxes('x=0', 'x=1', 'x=2'))).to.eql({});
  });

  it('never pairs wrongly, however siblings are shuffled, changed and replaced', () => {
    const { pick, integer } = dice(14);
    let found = 0;
    for (let round = 0; round < 300; round++) {
      const grow = (depth) =>
        Array.from({ length: depth ? 1 + integer(3) : 0 }, () => ({ a: integer(3), inner: grow(depth - 1) }));
      const flat = (tags) => tags.flatMap((tag) => [tag, ...flat(tag.inner)]);
      const text = (tags) => tags.map(({ a, inner }) => `<g a=${a}>${text(inner)}</g>`).join('');
      const top = grow(3);
      const [source, written] = [text(top), flat(top)];
      for (let step = 0; step < 4; step++) {
        const siblings = pick([top, ...written.map(({ inner }) => inner).filter(({ length }) => length)]);
        const at = integer(siblings.length);
        pick([
          () => siblings.reverse(),
          () => siblings.push(...siblings.splice(at, 1)),
          () => (siblings[at].a = `changed${step}`),
          () => (siblings[at] = { a: `new${step}`, inner: grow(1) }),
        ])();
      }
      const live = flat(top);
      for (const [own, other] of pair(outline(text(top)), outline(source), false)) {
        expect(written.indexOf(live[own]), `${source} became ${text(top)}`).to.equal(other);
        found++;
      }
    }
    expect(found).to.be.above(600);
  });

  it('knows whether the kit is the first script to run', () => {
    const kit = '<script type="module" src="/dist/cdn/meep-elements.js?v=2"></script>';
    const own = '<script type="module" src="game.js"></script>';
    const first = [
      kit + own,
      `<script type="importmap">{}</script><script type="module">import 'meep-elements'</script>`,
    ];
    for (const page of first) expect(outline(page).runsKitFirst, page).to.be.true;
    for (const page of [own + kit, `${kit}<script></script>`, kit + own.replace('src', 'async src')])
      expect(outline(page).runsKitFirst, page).to.be.false;
  });
});
