// The importer declares `fn searchedAt(index: u32) -> u32`, which never falls as the index rises.

// How many of the first `count` are at most a value. In an exclusive scan, the element before that holds the value.
fn countAtMost(value: u32, count: u32) -> u32 {
  var low = 0u;
  var high = count;
  while (low < high) {
    let middle = low + (high - low) / 2u;
    if (searchedAt(middle) <= value) {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  return low;
}
