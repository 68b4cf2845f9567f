// A table's link, to scan or to send.

import { h } from "../dom.js";
import { button, dialog, field } from "../forms.js";
import { BASE } from "../memory.js";
import { qrMatrix } from "../qr.js";
import { tableHash } from "../seating.js";

const QUIET_MODULES = 4; // the margin that scanners need
const SVG = "http://www.w3.org/2000/svg";

/** @param {Table} table @param {string | undefined} invite */
export function share(table, invite) {
  const url = BASE.href + tableHash(table.id, table.private ? invite : undefined);
  const isLocal = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.*\.)?localhost)$/.test(location.hostname);
  const address = field("Link", "link", { value: url, readonly: true, dir: "ltr" });
  const copied = h("span", { class: "muted", role: "status" });
  const copy = () => {
    address.input.select();
    // navigator.clipboard is withheld over plain HTTP.
    copied.textContent = document.execCommand("copy") ? "Copied." : "It is selected, ready to copy.";
  };
  const advice =
    "This link works on this machine alone. For one that friends can use, start the house with --host 0.0.0.0 " +
    "and open the address that it prints.";
  return dialog("Invite your friends", () => [
    isLocal ? h("p", "note", advice) : picture(url),
    address.element,
    h("div", "row", button("Copy the link", copy, "primary"), copied),
    table.private &&
      h("p", "muted", "Or they can choose “I have an invite” in the lobby, and type ", h("code", {}, invite)),
  ]);
}

/** @param {string} url */
function picture(url) {
  const rows = qrMatrix(url);
  if (!rows) return null;
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  const side = rows.length + 2 * QUIET_MODULES;
  path.setAttribute(
    "d",
    rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""),
  );
  svg.setAttribute("viewBox", `${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return h("div", { class: "qr", role: "img", "aria-label": "The link as a QR code" }, svg);
}
