import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { withoutUnusedMembers } from '../../../scripts/tooling/unused-members.mjs';

test("a worker's script loses what it never names, and runs as before", async () => {
  const script = `
    var Base = class { inherited() { return 1; } };
    var Writer = class extends Base { static KIND = Base.name; helper() {} };
    var Spare = class extends Base { static KIND = Base.name; };
    var SOME = [Spare], ALL = [...SOME];
    var Reader = class extends Base {
      read() { return this.inherited() + this['byText']() + this.step(); }
      step() { const { size } = this; return size; }
      get size() { return 4; }
      byText() { return 2; }
      write() { return new Writer().helper(); }
      toString() { return 'a reader'; }
    };
    globalThis.result = new Reader() + ' ' + new Reader().read();`;
  const shaken = await withoutUnusedMembers(script);
  assert.equal(runInNewContext(shaken), 'a reader 7');
  assert.doesNotMatch(shaken, /write|helper|Spare/i);
});
