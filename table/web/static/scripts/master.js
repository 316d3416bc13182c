// The game master's page: the table, and the desk from which lines are sent.

import { offerAnswers } from "./desk/answers.js";
import { offerButtons } from "./desk/buttons.js";
import { CommandBox } from "./desk/command-box.js";
import { offerEnding } from "./desk/ending.js";
import { offerPointing } from "./desk/pointing.js";
import { ReplyDialog } from "./desk/reply-dialog.js";
import { Sender } from "./desk/sender.js";
import { Live } from "./live.js";
import { offerSetup } from "./setup/index.js";
import { offerCorrections } from "./step/corrections.js";
import { Table } from "./table.js";

const live = new Live();
const table = new Table(live, { opensSteps: true });
const sender = new Sender(live, table);
const replies = new ReplyDialog();
const box = new CommandBox(sender, replies);
offerButtons(table, live, sender, replies);
offerAnswers(table, sender);
offerPointing(table, sender, box);
offerEnding(table, sender);
offerSetup(table, sender);
offerCorrections(table, live, sender);
live.follow(table);
