import { describeHosted } from "../../../test/support/hosted/suite.ts";
import { daytona } from "../src/index.ts";
import { daytonaStandIn } from "./stand-in.ts";

await describeHosted("daytona", daytona, daytonaStandIn);
