/** Lose nothing in a reload or by Back: the address keeps the board, and the tab all the rest. */

/** @import { Position, Source, Switches } from "./types.js" */

import { addressOf, readAddress } from "./address.js";
import { isOutdated } from "./dom.js";
import { complain, setSwitches, startFrom, store, travel } from "./store.js";

/** @typedef {Omit<Position, "source"> & {source: number}} Stored Many share one large source. */

/**
 * @typedef {object} Tab
 * @property {string} address
 * @property {Switches} switches
 * @property {(Source | null)[]} sources
 * @property {Stored[]} positions The past, the present one and the future.
 * @property {number} at The place of the present one.
 */

const STORAGE_KEY = "ambiguity-tab-2";
// Browsers ignore a page that changes its address 200 times in 10 s. So after a burst of changes,
// as when a key is held down, the writes are spaced out.
const WRITES = { inBurst: 80, spanMs: 10_000, gapMs: 100 };

/** @type {number[]} */
let recentWrites = [];
let laterWrite = 0;
let maxCells = 0;

function writeAddress() {
  clearTimeout(laterWrite);
  const [now, address] = [performance.now(), addressOf(store.position, store.switches)];
  if (location.hash === address) return;
  laterWrite = setTimeout(writeAddress, WRITES.gapMs); // It also sees whether this write took.
  recentWrites = recentWrites.filter((time) => now - time < WRITES.spanMs);
  const isTooSoon = now - (recentWrites.at(-1) ?? 0) < WRITES.gapMs;
  if (recentWrites.length >= WRITES.inBurst && isTooSoon) return;
  recentWrites.push(now);
  history.replaceState(null, "", address);
  if (location.hash === address) clearTimeout(laterWrite);
}

/** An address that cannot be read stays until the user moves on, so that it can be mended. */
export function keepAddress() {
  const { position, switches, opening } = store;
  if (isOutdated("address", [position, switches]) && !opening?.isFirst) writeAddress();
}

/**
 * Return whether the positions fitted into the tab's storage.
 * @param {Position[]} positions
 * @param {number} at
 */
function tryToStore(positions, at = 0) {
  const sources = [...new Set(positions.map(({ source }) => source))];
  const stored = positions.map((each) => ({ ...each, source: sources.indexOf(each.source) }));
  const tab = { address: location.hash, sources, positions: stored, at, switches: store.switches };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tab));
    return true;
  } catch {
    return false;
  }
}

function storeTab() {
  const { past, position, future } = store;
  if (!tryToStore([...past, position, ...future], past.length) && !tryToStore([position])) {
    tryToStore([{ ...position, source: null }]);
  }
}

/** Bring back what this tab last held, and return the address that it had then. */
function restoreTab() {
  /** @type {Tab | null} */
  let tab = null;
  try {
    tab = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    // The user allows no storage.
  }
  if (tab === null) return null;
  const { sources, at } = tab;
  const positions = tab.positions.map((each) => ({ ...each, source: sources[each.source] }));
  travel(positions.slice(0, at), positions[at], positions.slice(at + 1));
  setSwitches(tab.switches);
  return tab.address;
}

/**
 * Go to an address. It may turn switches on, but none off, or it could spoil a board.
 * Return whether it could be read.
 * @param {string} address
 */
export function followAddress(address, isFirst = false) {
  clearTimeout(laterWrite);
  try {
    const { position, switches } = readAddress(address, maxCells);
    // A position that the tab has been at has more than its address holds, such as a replay.
    const wanted = addressOf(position);
    const known = [...store.future, ...store.past, store.position].findLast(
      (each) => each.board.cells === position.board.cells && addressOf(each) === wanted,
    );
    if (known !== store.position) startFrom(known ?? position, isFirst);
    setSwitches(switches);
    return true;
  } catch (error) {
    complain(`The address cannot be read: ${/** @type {Error} */ (error).message}.`);
    return false;
  }
}

/**
 * Show what the address holds, and follow it from then on.
 * @param {number} mostCells
 */
export function startKeeping(mostCells) {
  maxCells = mostCells;
  const left = restoreTab();
  if (location.hash && location.hash !== left && !followAddress(location.hash, left === null)) {
    isOutdated("address", [store.position, store.switches]);
  }
  addEventListener("hashchange", ({ newURL }) => followAddress(new URL(newURL).hash));
  addEventListener("pagehide", storeTab);
  return { isBlank: !location.hash && left === null };
}
