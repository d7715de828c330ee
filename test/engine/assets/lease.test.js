import { expect } from '@open-wc/testing';
import { LeasePool } from '../../../engine/assets/lease.ts';
import '../../support/console.js';

describe('a lease', () => {
  it('passes on the progress that a load reports as it starts', () => {
    const reports = [];
    const load = async (_url, _signal, onProgress) => onProgress(0, 100);
    new LeasePool().acquire('a', load, (...report) => reports.push(report)).release();
    expect(reports).to.deep.equal([[0, 100]]);
  });

  it('aborts the load only when its last holder lets go, and settles at once', async () => {
    const signals = [];
    const endless = (_, signal) => new Promise(() => signals.push(signal));
    const pool = new LeasePool();
    const [first, second] = [pool.acquire('a', endless), pool.acquire('a', endless)];
    first.release();
    expect(await first.value.catch((error) => error.name)).to.equal('AbortError');
    expect(signals.map(({ aborted }) => aborted)).to.deep.equal([false]);
    second.release();
    expect(signals[0].aborted).to.equal(true);
  });

  it('frees a result that arrives after its release', async () => {
    const freed = await new Promise((free) => new LeasePool(free).acquire('a', async () => 'late').release());
    expect(freed).to.equal('late');
  });

  it('tries again after a failure or a partial result, even while those are held', async () => {
    const pool = new LeasePool(undefined, (value) => value !== 'partial');
    await pool.acquire('a', () => Promise.reject(new Error('offline'))).value.catch(() => {});
    expect(await pool.acquire('a', async () => 'partial').value).to.equal('partial');
    expect(await pool.acquire('a', async () => 'whole').value).to.equal('whole');
    expect(await pool.acquire('a', async () => 'unused').value).to.equal('whole');
  });
});
