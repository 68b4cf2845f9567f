// A QR code (ISO/IEC 18004: byte mode, level M). It is made here so that an invite never travels in a URL.

// By version: how many blocks the data is cut into, and how many check bytes each gets.
const BLOCKS = [1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10];
const CHECK_BYTES = [10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24];

/** A module is flipped where its mask gives zero. @type {((row: number, column: number) => number)[]} */
const MASKS = [
  (r, c) => (r + c) % 2,
  (r) => r % 2,
  (_, c) => c % 3,
  (r, c) => (r + c) % 3,
  (r, c) => ((r >> 1) + Math.floor(c / 3)) % 2,
  (r, c) => ((r * c) % 2) + ((r * c) % 3),
  (r, c) => (((r * c) % 2) + ((r * c) % 3)) % 2,
  (r, c) => (((r + c) % 2) + ((r * c) % 3)) % 2,
];
const FREE = -1;

/** @param {number} length */
const upTo = (length) => Array.from({ length }, (_, index) => index);

/** Rows of 1 for dark and 0 for light, or null for more than 412 bytes. @param {string} text */
export function qrMatrix(text) {
  const bytes = new TextEncoder().encode(text);
  for (let version = 1; version <= BLOCKS.length; version++) {
    const path = dataPath(landmarks(version, 0));
    const data = padded(bytes, version, (path.length >> 3) - BLOCKS[version - 1] * CHECK_BYTES[version - 1]);
    if (!data) continue;
    const stream = withChecks(data, BLOCKS[version - 1], CHECK_BYTES[version - 1]);
    const candidates = MASKS.map((mask, number) => {
      const rows = landmarks(version, number);
      for (const [index, [r, c]] of path.entries()) {
        rows[r][c] = (((stream[index >> 3] ?? 0) >> (7 - (index & 7))) & 1) ^ Number(!mask(r, c));
      }
      return rows;
    });
    const penalties = candidates.map(penalty);
    return candidates[penalties.indexOf(Math.min(...penalties))];
  }
  return null;
}

/** @param {Uint8Array} bytes @param {number} version @param {number} roomBytes */
function padded(bytes, version, roomBytes) {
  const length = version < 10 ? [bytes.length] : [bytes.length >> 8, bytes.length & 255];
  if (length.length + bytes.length + 1 > roomBytes) return null;
  // The mode before and the terminator after are four bits each, which shifts everything by half a byte.
  const whole = [0b0100, ...length, ...bytes, 0];
  const data = whole.slice(1).map((byte, index) => ((whole[index] << 4) | (byte >> 4)) & 255);
  return [...data, ...upTo(roomBytes - data.length).map((index) => (index % 2 ? 0x11 : 0xec))];
}

/** Multiplies in GF(256). @param {number} a @param {number} b @returns {number} */
const times = (a, b) => (b ? (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 128 ? 0x11d : 0), b >> 1) : 0);

/** Cuts the data into blocks, gives each its Reed-Solomon bytes, and interleaves. @param {number[]} data @param {number} count @param {number} checkBytes */
function withChecks(data, count, checkBytes) {
  let generator = [1];
  for (let root = 1; generator.length <= checkBytes; root = times(root, 2)) {
    generator = [...generator, 0].map((term, index, terms) => term ^ times(terms[index - 1] ?? 0, root));
  }
  const rest = [...data];
  const blocks = upTo(count).map((index) => rest.splice(0, Math.floor(rest.length / (count - index))));
  const checks = blocks.map((block) =>
    block.reduce(
      (left, byte) =>
        left.map((_, index) => (left[index + 1] ?? 0) ^ times(generator[index + 1], byte ^ left[0])),
      upTo(checkBytes).fill(0),
    ),
  );
  return [blocks, checks].flatMap((group) =>
    group[count - 1].flatMap((_, index) => group.flatMap((block) => block[index] ?? [])),
  );
}

/** A value followed by its BCH remainder. @param {number} value @param {number} divisor */
function guarded(value, divisor) {
  const shifted = value << (31 - Math.clz32(divisor));
  let left = shifted;
  while (Math.clz32(left) <= Math.clz32(divisor)) left ^= divisor << (Math.clz32(divisor) - Math.clz32(left));
  return shifted | left;
}

/** Everything but the data. @param {number} version @param {number} mask */
function landmarks(version, mask) {
  const size = 17 + 4 * version;
  const rows = upTo(size).map((r) => upTo(size).map((c) => (r === 6 || c === 6 ? 1 - ((r + c) % 2) : FREE)));
  /** @param {number} r @param {number} c @param {number[]} rings Dark or light, from the centre out. */
  const target = (r, c, rings) => {
    const reach = rings.length - 1;
    for (let y = Math.max(0, r - reach); y <= Math.min(size - 1, r + reach); y++) {
      for (let x = Math.max(0, c - reach); x <= Math.min(size - 1, c + reach); x++) {
        rows[y][x] = rings[Math.max(Math.abs(y - r), Math.abs(x - c))];
      }
    }
  };
  const far = size - 7;
  const gaps = Math.floor(version / 7) + 1;
  const step = 2 * Math.ceil((far - 6) / gaps / 2);
  const centres = version > 1 ? [6, ...upTo(gaps).map((index) => far - index * step)] : [];
  for (const r of centres) {
    for (const c of centres)
      if (Math.min(r, c) > 6 || ![6, far].includes(Math.max(r, c))) target(r, c, [1, 0, 1]);
  }
  for (const [r, c] of [
    [3, 3],
    [3, size - 4],
    [size - 4, 3],
  ])
    target(r, c, [1, 1, 0, 1, 0]);

  const format = guarded(mask, 0x537) ^ 0x5412;
  const down = [0, 1, 2, 3, 4, 5, 7, 8, ...upTo(7).map((index) => far + index)];
  const across = [...upTo(8).map((index) => size - 1 - index), 7, 5, 4, 3, 2, 1, 0];
  for (const bit of upTo(15)) rows[down[bit]][8] = rows[8][across[bit]] = (format >> bit) & 1;
  rows[size - 8][8] = 1;
  for (const bit of upTo(version < 7 ? 0 : 18)) {
    const [near, edge] = [Math.floor(bit / 3), size - 11 + (bit % 3)];
    rows[near][edge] = rows[edge][near] = (guarded(version, 0x1f25) >> bit) & 1;
  }
  return rows;
}

/** The free modules in the order that they are filled: up and down in pairs of columns, from the right. @param {number[][]} rows */
function dataPath(rows) {
  const size = rows.length;
  const columns = upTo(size)
    .filter((c) => c !== 6)
    .reverse();
  return upTo(columns.length / 2)
    .flatMap((pair) =>
      upTo(size).flatMap((step) =>
        columns.slice(2 * pair, 2 * pair + 2).map((c) => [pair % 2 ? step : size - 1 - step, c]),
      ),
    )
    .filter(([r, c]) => rows[r][c] === FREE);
}

/** How hard a symbol is to scan: long runs, false finders, solid squares and imbalance. @param {number[][]} rows */
function penalty(rows) {
  let points = 0;
  for (const line of [...rows, ...rows.map((_, c) => rows.map((row) => row[c]))].map((bits) =>
    bits.join(""),
  )) {
    for (const [run] of line.matchAll(/0{5,}|1{5,}/g)) points += run.length - 2;
    points += 40 * [...`0000${line}0000`.matchAll(/0000(?=1011101)|1011101(?=0000)/g)].length;
  }
  for (const r of upTo(rows.length - 1)) {
    for (const c of upTo(rows.length - 1)) {
      if ((rows[r][c] + rows[r][c + 1] + rows[r + 1][c] + rows[r + 1][c + 1]) % 4 === 0) points += 3;
    }
  }
  const darkShare = rows.flat().filter(Boolean).length / rows.length ** 2;
  return points + 10 * Math.floor(Math.abs(darkShare - 0.5) * 20);
}
