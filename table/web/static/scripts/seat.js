// A player's page: their own characters first, and all that their seat may do.

import { offerAnswers } from "./desk/answers.js";
import { Sender } from "./desk/sender.js";
import { byId, text } from "./page.js";
import { offerActions } from "./phone/actions.js";
import { showAsking } from "./phone/asking.js";
import { drawCue, showCue } from "./phone/cue.js";
import { offerRecord } from "./phone/record.js";
import { SeatLive } from "./phone/seat-live.js";
import { StepDialog } from "./step/dialog.js";
import { Table } from "./table.js";

const live = new SeatLive();
const table = new Table(live, { opensSteps: true });
const sender = new Sender(live, table);

byId("own").append(byId("question"));
// Before the answers are drawn: their field can take the focus only once the cue has shown it.
table.addEventListener("drawn", () => drawCue(live.seat));
showAsking(table, live);
offerAnswers(table, sender);
offerActions(table, live, sender);
new StepDialog(live, sender).serve(table);
offerRecord(table, live);
live.follow(table);
live.keepLooking(() => table.draw()).then(() => showCue("revoked", text("cue-revoked")));
