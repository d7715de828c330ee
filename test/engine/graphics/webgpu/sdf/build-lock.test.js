import { expect } from '@open-wc/testing';
import { nextTask } from '../../../../../engine/core/next-task.ts';
import { BuildLock } from '../../../../../engine/graphics/webgpu/sdf/build-lock.ts';

describe('the build lock', () => {
  /** A turn whose work ends when the test says so. */
  function take(lock, seconds = 60, abandon = new AbortController().signal) {
    const turn = { signal: null };
    const work = (signal) => new Promise((finish) => Object.assign(turn, { signal, finish }));
    turn.outcome = lock.run(work, seconds, abandon).catch((error) => error.message);
    return turn;
  }

  it('gives turns one at a time, in order', async () => {
    const lock = new BuildLock();
    const [first, second] = [take(lock), take(lock)];
    await nextTask();
    expect([first.signal.aborted, second.signal]).to.deep.equal([false, null]);
    first.finish('a');
    await nextTask();
    second.finish('b');
    expect([await first.outcome, await second.outcome]).to.deep.equal(['a', 'b']);
  });

  it('is forfeited by an overdue turn, whose result and unlock are then ignored', async () => {
    const lock = new BuildLock();
    const [overdue, second, third] = [take(lock, 0.001), take(lock), take(lock)];
    expect(await overdue.outcome).to.match(/took more than 0.001 s/);
    expect(overdue.signal.aborted).to.equal(true);
    overdue.finish('late');
    await nextTask();
    expect([second.signal.aborted, third.signal]).to.deep.equal([false, null]);
    second.finish();
    await nextTask();
    third.finish('c');
    expect(await third.outcome).to.equal('c');
  });

  it('ends the turn in hand, and starts none of those that wait, once they are abandoned', async () => {
    const [lock, ending] = [new BuildLock(), new AbortController()];
    const [first, second] = [take(lock, 60, ending.signal), take(lock, 60, ending.signal)];
    await nextTask();
    ending.abort(new Error('gone'));
    expect([await first.outcome, await second.outcome, second.signal]).to.deep.equal(['gone', 'gone', null]);
  });
});
