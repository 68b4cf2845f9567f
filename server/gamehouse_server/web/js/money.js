// Whole cents, written for people and read from them.

/** `$1,234.50`, or `$900` where there are no cents. @param {number} cents */
export function dollars(cents) {
  const part = Math.abs(cents) % 100;
  const whole = ((Math.abs(cents) - part) / 100).toLocaleString("en-US");
  return `${cents < 0 ? "−" : ""}$${whole}${part ? `.${String(part).padStart(2, "0")}` : ""}`;
}

/** @param {number} cents */
export const signed = (cents) => (cents > 0 ? "+" : "") + dollars(cents);

/** As it would be typed. @param {number} cents */
export const figures = (cents) => dollars(cents).replace(/[$,]/g, "");

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });

/** Short enough for a seat on a phone. @param {number} cents */
export const brief = (cents) =>
  Math.abs(cents) < 100_000_00
    ? dollars(cents)
    : `${cents < 0 ? "−" : ""}$${COMPACT.format(Math.abs(cents) / 100)}`;

/** Half a cent rounds up, in exact arithmetic as at the house. @param {number} cents @param {number} percent */
export function taxOn(cents, percent) {
  const whole = 100n * 10n ** 12n;
  return Number((BigInt(cents) * BigInt(Math.round(percent * 1e12)) + whole / 2n) / whole);
}

const AMOUNT = /^([+-]?) *\$? *([+-]?) *([0-9.,' ]*[0-9][0-9.,' ]*?) *(?:\$|dollars?|usd)?$/;
// In threes, or in twos and a last three as in South Asia, with one kind of mark throughout.
const GROUPED = /^[1-9][0-9]{0,2}([.,' ])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)*)[0-9]{3}$/;

/** Reads an amount as the terminal does. Anything that could mean two amounts is refused. @param {string} typed */
export function readCents(typed) {
  const text = plain(typed);
  if (/^[$ ]*$/.test(text)) throw new RangeError("Please enter an amount.");
  const amount = AMOUNT.exec(text);
  if (!amount || (amount[1] && amount[2]))
    throw new RangeError("Please enter an amount, such as 50 or 10.50.");
  return unsignedCents(amount[3].trim()) * ((amount[1] + amount[2]).includes("-") ? -1 : 1);
}

/** @param {string} typed @param {number} leastCents @param {number} mostCents */
export function readCentsBetween(typed, leastCents, mostCents) {
  const cents = readCents(typed);
  if (cents < 0) throw new RangeError("The amount cannot be negative.");
  if (cents < leastCents) throw new RangeError(`The least is ${dollars(leastCents)}.`);
  if (cents > mostCents) throw new RangeError(`The most is ${dollars(mostCents)}.`);
  return cents;
}

/** @param {string} digits */
function unsignedCents(digits) {
  if (/^[1-9][0-9]{0,2}\.[0-9]{3}$/.test(digits)) {
    throw new RangeError(`${digits} is unclear: use two decimals at most, and no dot for thousands.`);
  }
  const [, before, point, part] = /^(.*)([.,])([0-9]{0,2})$/.exec(digits) ?? ["", digits, "", ""];
  const mark = GROUPED.exec(before)?.[1];
  const whole = mark && mark !== point ? before.replaceAll(mark, "") : before;
  if (/^[0-9]*$/.test(whole)) return Number(whole) * 100 + Number(part.padEnd(2, "0"));
  if (/^[0-9,]*\.[0-9]{3,}$/.test(digits)) {
    throw new RangeError(`${digits} is finer than a cent: use two decimals at most.`);
  }
  throw new RangeError(`${digits} is unclear: write it like 1000 or 1000.50.`);
}

/** In lower case, with the digits and signs of every script as ASCII. @param {string} typed */
function plain(typed) {
  return typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\u2212\u2013]/g, "-")
    .replace(/\u066c/g, ",")
    .replace(/\u066b/g, ".")
    .replace(/\u2019/g, "'")
    .replace(/\p{Nd}/gu, asciiDigit)
    .toLowerCase()
    .trim();
}

/** Unicode keeps each script's digits in a run that starts at its zero. @param {string} digit */
function asciiDigit(digit) {
  let steps = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - steps - 1))) steps++;
  return String(steps % 10);
}
