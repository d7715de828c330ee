/** Commonest first, which suits gzip. */
const LETTERS = 'etnsirohacludpmfgyvwbxkjqz';

const nameAt = (index) => LETTERS[index % 26] + (index < 26 ? '' : Math.floor(index / 26) - 1);

/** A function that gives each name a short one of its own. A letter and digits make no keyword of JavaScript. */
export function shortNames(prefix, taken) {
  const names = new Map();
  let next = 0;
  return (name) => {
    while (!names.has(name)) {
      const short = prefix + nameAt(next++);
      if (!taken.has(short)) names.set(name, short);
    }
    return names.get(name);
  };
}
