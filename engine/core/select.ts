/**
 * Reorders items, and their keys with them, so that none before `middle` has a greater key than any from there on.
 * Hoare, "Algorithm 65: Find", 1961.
 */
export function selectMiddle<T>(
  items: { length: number; [index: number]: T },
  keys: Float64Array,
  middle: number,
): void {
  for (let low = 0, high = items.length - 1; low < high;) {
    const pivot = keys[(low + high) >> 1];
    let left = low;
    let right = high;
    while (left <= right) {
      while (keys[left] < pivot) left++;
      while (keys[right] > pivot) right--;
      if (left > right) break;
      const item = items[left];
      const key = keys[left];
      items[left] = items[right];
      keys[left++] = keys[right];
      items[right] = item;
      keys[right--] = key;
    }
    if (middle <= right) high = right;
    else if (middle >= left) low = left;
    else return;
  }
}
