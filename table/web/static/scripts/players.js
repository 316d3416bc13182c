// The page of someone who only watches: it follows the fight, opens its steps, and can send nothing.

import { Live } from "./live.js";
import { offerRecord } from "./phone/record.js";
import { StepDialog } from "./step/dialog.js";
import { Table } from "./table.js";

const live = new Live();
const table = new Table(live, { opensSteps: true });
new StepDialog(live, null).serve(table);
offerRecord(table, live);
live.follow(table);
