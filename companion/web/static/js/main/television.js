// A television. It writes out every call, whichever device speaks them.

import { caption, clearCaptions } from "../caller/captions.js";
import { commentary } from "../caller/commentary.js";
import { openTelevisionScreen } from "../screens/television/television.js";
import { runPage } from "./page.js";

const comment = commentary({ say: caption, silence: clearCaptions });

document.documentElement.classList.add("television");
runPage({
  base: "/api",
  staysAwake: true,
  screen: openTelevisionScreen(),
  hear: (events) => comment(events, true),
});
