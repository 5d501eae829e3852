// A player's phone.

import { startCaller } from "../caller/caller.js";
import { openPhone } from "../screens/phone/phone.js";
import { runPage } from "./page.js";

runPage({ base: "/api/seat", screen: openPhone(), hear: startCaller() });
