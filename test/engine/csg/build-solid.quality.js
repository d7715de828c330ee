import { expect } from '@open-wc/testing';
import { buildSolid } from '../../../engine/csg/build-solid.ts';
import '../../support/console.js';
import { flushFaults } from './trees.js';

describe('buildSolid', () => {
  it('leaves no film in 1,500 trees of nested, flush boxes', async function () {
    this.timeout(120_000);
    const build = (recipe) => buildSolid(recipe, new AbortController().signal);
    for (let seed = 151; seed <= 1650; seed++) expect(await flushFaults(seed, build), `seed ${seed}`).to.deep.equal([]);
  });
});
