// The house's time, since a phone's own clock may be wrong.

let aheadMs = -Infinity;

/** Whatever the house has stamped is already past, so the latest stamp is the best guess. @param {string | null} stamp */
export function noteHouseTime(stamp) {
  const ahead = Date.parse(stamp ?? "") - performance.now();
  if (ahead > aheadMs) aheadMs = ahead;
}

export const houseNow = () => (Number.isFinite(aheadMs) ? performance.now() + aheadMs : Date.now());
