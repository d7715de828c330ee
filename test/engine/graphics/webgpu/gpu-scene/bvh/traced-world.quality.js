import { expect } from '@open-wc/testing';
import { dice } from '../../../../../support/random.js';
import { box, place } from '../../../../rays/geometry.js';
import { useTracing } from './queries.js';

describe('a large traced world', () => {
  const { trace } = useTracing();

  it('holds 100,000 instances', async () => {
    const roll = dice(3);
    const { world, closest } = trace();
    const [shape, spotOf] = [box(1, 1, 1), (i) => [2 * (i % 316), 0, 2 * Math.floor(i / 316)]];
    const bodies = Array.from({ length: 100_000 }, (_, i) => place(world, shape, { position: spotOf(i) }));
    const chosen = [0, 99_999, ...Array.from({ length: 2000 }, () => roll.integer(100_000))];
    const hits = await closest(chosen.map((i) => ({ origin: spotOf(i).with(1, 3), direction: [0, -1, 0] })));
    expect(chosen.filter((i, k) => hits[k]?.body !== bodies[i])).to.eql([]);
  });
});
