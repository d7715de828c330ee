import { expect } from '@open-wc/testing';
import { Channels } from '../../../engine/animation/channels.ts';
import { Player } from '../../../engine/animation/player.ts';
import { expectClose } from '../../support/close.js';
import { dice } from '../../support/random.js';

function playerOf(roll) {
  const clips = Array.from({ length: 3 }, (_, i) => ({
    name: String(i),
    duration: 1,
    tracks: [
      { path: 'translation', size: 3, values: [...roll.vector(-1, 1), ...roll.vector(-1, 1)] },
      { path: 'rotation', size: 4, values: [...roll.rotation(), ...roll.rotation()] },
    ].map((track) => ({ ...track, node: i % 2, interpolation: 'LINEAR', times: Float32Array.of(0, 1) })),
  }));
  return {
    clips,
    player: new Player(new Channels(clips, (_, path) => (path === 'rotation' ? [0, 0, 0, 1] : [0, 0, 0]))),
  };
}

describe('the player', () => {
  it('never jumps at a change, however many fades are under way, and ends on the last clip', () => {
    const roll = dice(3);
    const { clips, player } = playerOf(roll);
    for (let change = 0; change < 300; change++) {
      const before = [...player.pose()];
      player.play(
        clips.filter(() => roll.next() < 0.4),
        roll.between(0.1, 2),
      );
      expectClose(player.pose(), before, 1e-12);
      if (roll.next() < 0.8) player.advance(roll.between(0, 0.2));
    }
    const fresh = playerOf(dice(3));
    player.play([clips[0]], 0.3);
    fresh.player.play([fresh.clips[0]], 0);
    for (const each of [player, fresh.player]) each.advance(0.4);
    expectClose(player.pose(), fresh.player.pose(), 1e-12);
  });

  it('does not depend on the frame rate', () => {
    const poses = [1, 7, 240].map((frames) => {
      const { clips, player } = playerOf(dice(5));
      player.pace = { speed: -1.7, loop: true };
      for (const clip of clips) {
        player.play([clip], 1.5);
        for (let frame = 0; frame < frames; frame++) player.advance(0.9 / frames);
      }
      return player.pose();
    });
    for (const pose of poses) expectClose(pose, poses[0]);
    expect(poses[0].some(Boolean)).to.equal(true);
  });
});
