import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { checkFamily } from "../../env-e2b/test/family.ts";
import { e2bStandIn } from "../../env-e2b/test/stand-in.ts";
import { novita } from "../src/index.ts";

const standIn = e2bStandIn("NOVITA");
checkFamily(novita, standIn);
await describeHosted("novita", novita, standIn);
testSameJob("novita", standIn);
