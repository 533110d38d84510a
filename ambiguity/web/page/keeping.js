/** Lose nothing in a reload: the address keeps the board, and the tab its file and its undo. */

/** @import { Position, Source, Switches } from "./types.js" */

import { addressOf, readAddress } from "./address.js";
import { commit, replace } from "./history.js";
import { complain } from "./notices.js";
import { state, update, watch } from "./state.js";

/** @typedef {Omit<Position, "source"> & {source: number}} Stored Many share one large source. */

/**
 * @typedef {object} Tab
 * @property {string} address
 * @property {Switches} switches
 * @property {(Source | null)[]} sources
 * @property {Stored[]} positions The past, the present one and the future.
 * @property {number} at The place of the present one.
 */

const STORAGE_KEY = "ambiguity-tab-1";
// Browsers ignore a page that changes its address too often. Safari allows 100 times in 30 s.
const MOST_WRITES = 30;
const WRITES_SPAN_MS = 10_000;

/** @type {number[]} */
let recentWrites = [];
let laterWrite = 0;

function presentAddress() {
  return addressOf(state.position, state.switches);
}

function writeAddress() {
  clearTimeout(laterWrite);
  recentWrites = recentWrites.filter((time) => performance.now() - time < WRITES_SPAN_MS);
  if (recentWrites.length >= MOST_WRITES) {
    laterWrite = setTimeout(writeAddress, WRITES_SPAN_MS / MOST_WRITES);
    return;
  }
  recentWrites.push(performance.now());
  history.replaceState(null, "", presentAddress());
}

/**
 * Return whether the positions fitted into the tab's storage.
 * @param {Position[]} positions
 * @param {number} at
 */
function store(positions, at = 0) {
  const sources = [...new Set(positions.map(({ source }) => source))];
  const stored = positions.map((each) => ({ ...each, source: sources.indexOf(each.source) }));
  const tab = { address: location.hash, sources, positions: stored, at, switches: state.switches };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tab));
    return true;
  } catch {
    return false;
  }
}

function storeTab() {
  const { past, position, future } = state;
  if (!store([...past, position, ...future], past.length) && !store([position])) {
    store([{ ...position, source: null, moment: null }]);
  }
}

/** @returns {Tab | null} */
function storedTab() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null; // The user allows no storage.
  }
}

/** Return whether this tab has shown this address before, and is now as it was then. */
function restoreTab() {
  const tab = storedTab();
  if (tab?.address !== location.hash) return false;
  const { sources, at, switches } = tab;
  const positions = tab.positions.map((each) => ({ ...each, source: sources[each.source] }));
  const [past, future] = [positions.slice(0, at), positions.slice(at + 1)];
  update({ past, position: positions[at], future, switches });
  return true;
}

/**
 * @param {number} maxCells
 * @param {(position: Position) => void} go
 */
function followAddress(maxCells, go) {
  try {
    const { position, switches } = readAddress(location.hash, maxCells);
    go(position);
    update({ switches });
  } catch (error) {
    complain(`The address cannot be read: ${/** @type {Error} */ (error).message}.`);
  }
}

/**
 * Show what the address holds, and from then on keep it up to date.
 * @param {number} maxCells
 */
export function startKeeping(maxCells) {
  if (location.hash && !restoreTab()) followAddress(maxCells, replace);
  addEventListener("hashchange", () => followAddress(maxCells, commit));
  addEventListener("pagehide", storeTab);
  const first = state.position;
  watch(["position", "switches"], () => {
    // An address that cannot be read stays until the user moves on, so that it can be mended.
    if (state.position !== first || !state.notice) writeAddress();
  });
}
