import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { runloop } from "../src/index.ts";
import { runloopStandIn } from "./stand-in.ts";

await describeHosted("runloop", runloop, runloopStandIn);
