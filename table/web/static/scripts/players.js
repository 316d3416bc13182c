// The players' page: it follows the fight, and can send nothing.

import { Live } from "./live.js";
import { Table } from "./table.js";

const live = new Live();
live.follow(new Table(live));
