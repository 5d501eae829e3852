// @ts-nocheck
// Figures and names as they are written on the page.

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const signed = (n, digits = 0) => {
  const size = Math.abs(n).toFixed(digits);
  return Number(size) === 0 ? size : (n < 0 ? "−" : "+") + size;
};
export const pounds = (n) => (n < 0 ? `−£${-n}` : `£${n}`);
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
export const listed = (items) =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
export const PLACES = ["1st", "2nd", "3rd", "4th", "last"];

/** Never rounds the possible to 0% or the uncertain to 100%. */
export function percent(chance, digits = 0) {
  const step = 10 ** -digits;
  if (chance > 0 && chance * 100 < step) return `<${step}%`;
  if (chance < 1 && chance * 100 > 100 - step) return `>${100 - step}%`;
  return `${(chance * 100).toFixed(digits)}%`;
}

export const HOUSE_RULES = {
  tile_returns_on_hit: "A tile goes home once it is hit",
  tile_on_camels: "A tile may go under camels",
  partner_bets_only: "Partners copy only betting tickets",
  allow_debt: "Money may fall below 0",
};
