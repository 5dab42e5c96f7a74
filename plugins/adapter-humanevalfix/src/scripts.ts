// The two languages whose tests run in another process than the solution.
import { javascriptTests, pythonTests } from "@harbor/plugin-sdk/adapters";
import { type Problem, repair } from "./problem.ts";

// The original harness imports these for every solution, and NumPy too.
const PYTHON_IMPORTS = `import collections, copy, datetime, functools, hashlib, heapq, itertools, math, re, statistics, string, sys
from typing import *
from collections import *`;

export const python = (problem: Problem) =>
  pythonTests({
    ...repair(problem, "solution.py"),
    preamble: PYTHON_IMPORTS,
    helpers: `${problem.declaration}    pass\n`,
    uses: [problem.name],
    tests: problem.test,
  });

const JS_MD5 = `module.exports = (text) => require("node:crypto").createHash("md5").update(text).digest("hex");\n`;

export const js = (problem: Problem) =>
  javascriptTests({
    ...repair(problem, "solution.js"),
    ...(problem.canonical_solution.includes("js-md5") && { support: { "node_modules/js-md5.js": JS_MD5 } }),
    uses: [problem.name],
    tests: `${problem.declaration.split(problem.signature.trim())[0]}\n${problem.test}`,
  });
