import { expect } from '@open-wc/testing';
import { nextTask } from '../../../engine/core/next-task.ts';
import { Loading } from '../../../engine/scene/loading.ts';

describe('Loading', () => {
  it('lets derived work wait for the rest, game logic for all but refinements, and ready for all', async () => {
    const loading = new Loading();
    const ends = [loading.begin(), loading.begin(false, true), loading.begin(true)];
    const done = [];
    [loading.gathered(), loading.idle(false), loading.idle()].forEach((wait, i) => wait.then(() => done.push(i)));
    for (const [i, end] of ends.entries()) {
      await nextTask();
      expect(done).to.deep.equal([0, 1, 2].slice(0, i));
      end();
    }
    await nextTask();
    expect(done).to.deep.equal([0, 1, 2]);
  });
});
