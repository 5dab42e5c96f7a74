import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { e2bStandIn } from "../../env-e2b/test/stand-in.ts";
import { novita } from "../src/index.ts";

await describeHosted("novita", novita, e2bStandIn("NOVITA"));
