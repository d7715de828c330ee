// Batcher, "Sorting networks and their applications", 1968. The importer declares the constants SORTED_PAIRS, a power
// of two, and SORTING_THREADS, its workgroup's size.

// Each is a key and a value. Fill what is left over with LAST_PAIR.
var<workgroup> pairs: array<vec2u, SORTED_PAIRS>;

const LAST_PAIR = vec2u(0xffffffffu);

// Sorts by key, then by value. Every thread of the workgroup calls it, with no barrier needed before or after.
fn sortPairs(thread: u32) {
  for (var run = 2u; run <= SORTED_PAIRS; run <<= 1u) {
    for (var gap = run >> 1u; gap > 0u; gap >>= 1u) {
      workgroupBarrier();
      for (var i = thread; i < SORTED_PAIRS / 2u; i += SORTING_THREADS) {
        let low = 2u * i - (i & (gap - 1u));
        let a = pairs[low];
        let b = pairs[low + gap];
        if ((a.x > b.x || (a.x == b.x && a.y > b.y)) == ((low & run) == 0u)) {
          pairs[low] = b;
          pairs[low + gap] = a;
        }
      }
    }
  }
  workgroupBarrier();
}
