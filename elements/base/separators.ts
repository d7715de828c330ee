// Commas and spaces part the numbers of a list, but people also write them inside one: 1,000 or 1 000, and 1,5 for 1.5.

/** Only text that opens with a number, and has a comma or a space between digits, needs a closer look. */
const NUMBERS = /^[\s[(]*[-+−–.\d]/;
const SUSPECT = /\d,\d|\d\s\d{3}/;

/** Digits with commas among them, after a sign or a curve's `x:`, and before a unit or a bracket. */
const WORD = /^((?:.*:)?[^\d.,]*)([\d.]+(?:,[\d.]+)+)([^\d,:]*,?)$/;
/** With more groups than two it is a list, such as 100,200,300, unless a group opens with a zero. */
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3}|(?=.*,0)(,\d{3})+)(\.\d*)?$/;
const DECIMAL = /^(\d+|\d{1,3}(\.\d{3})+),\d+$/;
/** A framework writes the array [25, 75] so, and that is far commoner than such a decimal. */
const PAIR = /^\d\d+,\d\d+$/;
/** 1 500 is a list, unless the space is one that typesetters keep for numbers. */
const SPACED_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(\s0\d\d|[\u00a0\u2009\u202f]\d{3})+(?!\d)/g;

function withoutCommas(digits: string): string {
  if (THOUSANDS.test(digits)) return digits.replaceAll(',', '');
  return DECIMAL.test(digits) ? digits.replaceAll('.', '').replace(',', '.') : digits;
}

const rewrite = (text: string, change: (digits: string) => string): string =>
  text.replace(/\S+/g, (word) =>
    word.replace(WORD, (_, before: string, digits: string, after: string) => before + change(digits) + after),
  );

/** Nobody writes a list with 000 for an item, or with bare commas between some numbers and spaces between others. */
export function hasCommaInNumber(text: string): boolean {
  if (!SUSPECT.test(text)) return false;
  const spaced = /[^\s,[(]\s+[-+−–.\d]/.test(text);
  return text !== rewrite(text, (digits) => (spaced || /,0\d/.test(digits) ? withoutCommas(digits) : digits));
}

export interface Doubt {
  /** Whether the text cannot have been meant as a list, so that the value is refused and not merely warned of. */
  readonly refused: boolean;
  /** A sentence that names both readings. */
  readonly advice: string;
}

/** `accepts` says whether the attribute would take a text. `parsed` is what it made of this one. */
export function doubtAbout(text: string, parsed: unknown, accepts: (text: string) => boolean): Doubt | null {
  if (!SUSPECT.test(text) || !NUMBERS.test(text) || typeof parsed === 'string') return null;
  const joined = text.replace(SPACED_THOUSANDS, (digits) => digits.replace(/\s/g, ''));
  const meant = rewrite(joined, withoutCommas);
  if (meant === text) return null;
  const refused = parsed === undefined || hasCommaInNumber(text) || (joined !== text && accepts(meant));
  const isPairs = () => text === rewrite(text, (each) => (PAIR.test(each) && !THOUSANDS.test(each) ? each : ''));
  if (!refused && (!accepts(meant) || isPairs())) return null;
  const cause =
    joined === text
      ? 'A comma is ambiguous: it parts numbers, and is no thousands separator or decimal point.'
      : 'A space is ambiguous: it parts numbers, and is no thousands separator.';
  const asList = refused ? '' : `, or "${text.replace(/,\s*/g, ' ')}" for the list that it was read as`;
  return { refused, advice: `${cause} Write "${meant}"${asList}.` };
}
