import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { exhaustive } from "../../../test/support/needs.ts";
import { checkFamily } from "../../env-e2b/test/family.ts";
import { e2bStandIn } from "../../env-e2b/test/stand-in.ts";
import { novita } from "../src/index.ts";

const standIn = e2bStandIn("NOVITA");
checkFamily(novita, standIn);
// Its builds are E2B's code, and the family's checks make some.
await describeHosted("novita", novita, standIn, { builds: exhaustive });
testSameJob("novita", standIn);
