import { testSameJob } from "../../../test/support/hosted/same-job.ts";
import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { e2b } from "../src/index.ts";
import { checkFamily } from "./family.ts";
import { e2bStandIn } from "./stand-in.ts";

const standIn = e2bStandIn("E2B");
checkFamily(e2b, standIn);
await describeHosted("e2b", e2b, standIn);
testSameJob("e2b", standIn);
