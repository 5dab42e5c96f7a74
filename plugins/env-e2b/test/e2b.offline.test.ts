import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { e2b } from "../src/index.ts";
import { e2bStandIn } from "./stand-in.ts";

await describeHosted("e2b", e2b, e2bStandIn("E2B"));
