import { expect } from '@open-wc/testing';
import { PageSource } from '../../../elements/inspector/save/page-source.ts';
import { pair } from '../../../elements/inspector/save/pairing.ts';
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

describe("pairing a page's elements with its source", () => {
  const pairs = (live, written) =>
    Object.fromEntries(pair(...[live, written].map((all) => all.map((tag) => tag.split(' ')))));

  it('keeps equal tags in order, and passes over what a script has added or removed', () => {
    expect(pairs(['box', 'ball a=1', 'box', 'box a=2'], ['box', 'light', 'box', 'box a=2'])).to.eql({
      0: 0,
      2: 2,
      3: 3,
    });
  });

  it('knows a tag that a script has changed, by its id or by most of its attributes', () => {
    expect(pairs(['box a=1 b=9', 'box id=x a=9'], ['box id=x a=1', 'box a=1 b=2'])).to.eql({ 0: 1, 1: 0 });
  });

  it("makes no guess between a tag and a script's copy, or its replacement", () => {
    expect(pairs(['box a=1', 'box a=1'], ['box a=1'])).to.eql({});
    expect(pairs(['box a=7'], ['box a=1'])).to.eql({});
  });
});
