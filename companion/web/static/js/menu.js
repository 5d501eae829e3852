// @ts-nocheck
// The menu, the table's options, and the frame of the pages that it leads to.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { complain, connect, live, onPhone } from "./live.js";
import { attempt, download } from "./requests.js";
import { lockButton, refreshLock } from "./lock.js";
import { preferences, prefer } from "./preferences.js";
import { closeSheet, confirmSheet, openSheet, pick, tick } from "./sheet.js";
import { capital } from "./text.js";

export function optionControls(options, withPlayers, choose) {
  const flag = (name, words) => tick(words, options[name], (on) => choose({ [name]: on }));
  return [
    pick("Show the odds?", [["off", "Off"], ["shown", "Shown"], ["after_leg", "After each leg"]], options.odds, (odds) => choose({ odds })),
    withPlayers && pick("Finish cards", [["paper", "On paper"], ["phones", "On phones"]], options.cards, (cards) => choose({ cards })),
    h("div",
      withPlayers && options.odds === "shown" && flag("hints", "Hints: the worth of every move"),
      withPlayers && flag("hide_money", "Hide balances until the end"),
      flag("auto_confirm", "Confirm sure rolls after a countdown")),
  ];
}

export async function openPhones() {
  const { address } = (await attempt("/api/invitation")) ?? {};
  openSheet("Phones", () => h(".row.wrap",
    h("img.qr", { src: "/api/invitation.svg", alt: `QR code for ${address}` }),
    h(".stack",
      live.state.game.options.cards === "phones" && h("p.trouble", "In this game, finish cards are played from your own phone."),
      h("p", "Scan this on the same Wi-Fi, or open"),
      h("b", address),
      h("p.faint", "If it does not load, turn off mobile data."),
      live.state.seats.map((name) => h("button", { onclick: () => attempt("/api/seats/free", { name }) }, `Free ${name}'s seat`)))));
}

function shutDown() {
  confirmSheet("Shut down?", "The game is saved. Pull the plug once the green light has stopped.", "Shut down",
    async () => (await attempt("/api/shutdown", {})) && complain("shutting down"));
}

let savingReport = false;

export async function saveReport() {
  if (savingReport) return;
  savingReport = true;
  closeSheet();
  await download("/api/report.zip", "camelup-report.zip");
  setTimeout(() => (savingReport = false), 1000); // a double tap saves one
}

async function leaveSeat() {
  closeSheet();
  if (await attempt("/api/seat/leave", {})) connect();
}

function tableMenu() {
  const { game: last, setup, health, can_shut_down, demo } = live.state;
  const game = !setup && last;
  const link = (hash, words) => h("a.button", { href: `#${hash}`, onclick: closeSheet }, words);
  const button = (words, onclick) => h("button", { onclick: () => onclick() }, words);
  return [
    h(".menu",
      game && game.players.length > 0 && button("Phones", openPhones),
      link("new", "New game"),
      link("history", "Past games"),
      link("what-if", "What-if board"),
      link("camera", "Camera and dice"),
      button("Save a problem report", saveReport),
      demo === "on" && button("Leave the demo", () => attempt("/api/camera/demo", { on: false }).then(closeSheet)),
      lockButton(),
      can_shut_down && button("Shut down", shutDown)),
    game && optionControls(game.options, game.players.length > 0, (change) => attempt("/api/options", change)),
    h("p.faint", Object.entries(health).map(([part, { problem }]) => `${capital(part)}: ${problem ?? "working"}. `)),
  ];
}

const menu = () => [
  onPhone ? h("button", { onclick: leaveSeat }, "Leave my seat") : tableMenu(),
  h(".row.wrap.apart",
    pick("This screen", [["auto", "Automatic"], ["light", "Light"], ["dark", "Dark"]], preferences.theme, (theme) => prefer({ theme })),
    tick("Sound", preferences.sound, (sound) => prefer({ sound }))),
];

function openMenu() {
  openSheet("Menu", menu);
  refreshLock();
}

export const menuButton = () =>
  h("button.tool", { onclick: openMenu, "aria-label": "Menu" }, icon("menu"));

export const pageHeader = (title, back = true) =>
  h("header.top",
    back && h("a.button.tool", { href: "#", "aria-label": "Back to the table" }, icon("back")),
    h("h1", title),
    menuButton());
