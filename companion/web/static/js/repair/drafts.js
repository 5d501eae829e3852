// Keeps what someone has entered on a sheet while the game moves on underneath it.
// `base` is the game as the draft began, `own` the draft, and `now` the game as it is.

/** @import { Arrangement } from "../widgets/arrange.js" */
/** @import { Deal } from "./hands.js" */

export const KEPT_FOR = 10 * 60 * 1000; // ms after its sheet was last shown

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @template T @param {T} base @param {T} own @param {T} now */
export const mergedValue = (base, own, now) => (same(base, own) ? now : own);

/** The draft's list, with what the game has added since. @template T @param {T[]} base @param {T[]} own @param {T[]} now */
export function mergedList(base, own, now) {
  const added = [...now];
  for (const item of base) {
    const at = added.findIndex((other) => same(item, other));
    if (at >= 0) added.splice(at, 1);
  }
  return same(base, own) ? now : [...own, ...added];
}

/**
 * @template T
 * @param {Record<string, T>} base
 * @param {Record<string, T>} own
 * @param {Record<string, T>} now
 */
function mergedByKey(base, own, now) {
  const keys = Object.keys({ ...base, ...own, ...now });
  const pairs = keys.map((key) => [key, mergedValue(base[key], own[key], now[key])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {Deal} base @param {Deal} own @param {Deal} now @returns {Deal} */
export const mergedDeal = (base, own, now) => ({
  to: own.to,
  tickets: now.tickets.map((ticket, n) => mergedValue(base.tickets[n], own.tickets[n], ticket)),
  pyramid: mergedList(base.pyramid, own.pyramid, now.pyramid),
  partners: new Map(mergedValue([...base.partners], [...own.partners], [...now.partners])),
});

/** @param {Arrangement} base @param {Arrangement} own @param {Arrangement} now @returns {Arrangement} */
export function mergedBoard(base, own, now) {
  const stacks = { ...now.stacks };
  for (const [space, stack] of Object.entries(own.stacks)) {
    // A stack that has only lost camels has not been arranged.
    const left = (base.stacks[space] ?? []).filter((camel) => stack.includes(camel));
    if (same(left, stack)) continue;
    for (const key of Object.keys(stacks))
      stacks[key] = stacks[key].filter((c) => !stack.includes(c));
    stacks[space] = [...stack, ...(stacks[space] ?? [])];
  }
  const [then, mine, live] = [base, own, now].map(({ pyramid }) =>
    Object.fromEntries(pyramid.map((die) => [die, true])),
  );
  return {
    ...own,
    stacks,
    tiles: mergedByKey(base.tiles, own.tiles, now.tiles),
    tile_owners: mergedByKey(base.tile_owners, own.tile_owners, now.tile_owners),
    pyramid: Object.keys(mergedByKey(then, mine, live)),
  };
}
