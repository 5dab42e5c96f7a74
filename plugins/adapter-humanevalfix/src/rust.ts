import { PROOF, programTests, TOOLCHAINS } from "@harbor/plugin-sdk/adapters";
import { entrySignature, type Problem, repair } from "./problem.ts";

// All that four tests use of the crate `rand`. The seed is fixed, since one reference never ends on some inputs.
const RAND = `mod rand {
  use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
  static STATE: AtomicU64 = AtomicU64::new(1);
  pub struct Random;
  pub fn thread_rng() -> Random { Random }
  pub fn random<T: TryFrom<u32>>() -> T { T::try_from(Random.gen() as u32).ok().unwrap() }
  impl Random {
    pub fn gen(&mut self) -> i32 {
      STATE.store(STATE.load(Relaxed).wrapping_mul(6364136223846793005).wrapping_add(1), Relaxed);
      (STATE.load(Relaxed) >> 32) as i32
    }
    pub fn gen_range<T: Into<i64> + TryFrom<i64>>(&mut self, low: T, high: T) -> T {
      let (low, high) = (low.into(), high.into());
      T::try_from(low + (self.gen() as i64).rem_euclid(high - low)).ok().unwrap()
    }
  }
}`;

// The crate `md5`, as far as `compute` and its result in hexadecimal, by way of coreutils.
const MD5 = `use std::{fmt, io::Write, process::{Command, Stdio}};
pub struct Digest(String);
impl fmt::LowerHex for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result { out.write_str(&self.0) }
}
pub fn compute(data: impl AsRef<[u8]>) -> Digest {
    let mut sum = Command::new("md5sum").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    sum.stdin.take().unwrap().write_all(data.as_ref()).unwrap();
    Digest(String::from_utf8_lossy(&sum.wait_with_output().unwrap().stdout[..32]).into())
}
`;

const COMPILE = "rustc --edition 2021 -A warnings";

/** The solution is a crate of its own, so its macros and traits are not in the tests' scope. */
export function rust(problem: Problem) {
  const { name, signature, canonical_solution, test } = problem;
  if (canonical_solution.includes("Regex")) return undefined;
  const declaration = problem.declaration.replace(/^use (rand|regex|md5)\b.*\n/gm, "");
  const usesMd5 = canonical_solution.includes("md5::");
  const values = (signature.match(/\w+(?=\s*:[^:])/g) ?? []).join(", ");
  // One problem returns a type that its solution defines.
  const type = /^\s*(?:pub )?enum (\w+)/m.exec(canonical_solution)?.[1];
  const entry = `pub fn ${entrySignature(problem)} { ${name}(${values}) }`;
  const tests = test.replace("#[cfg(test)]", "").replace(/#\[test\]([\s\S]*?)fn \w+/, "$1pub fn run");
  return programTests({
    ...repair(problem, "solution.rs", (body) => (usesMd5 ? "mod md5;\n" : "") + declaration + body),
    ...(usesMd5 && { support: { "md5.rs": MD5 } }),
    image: TOOLCHAINS.rust,
    build: [
      {
        files: { "entry.rs": `\n${entry}\n` },
        command: `sed -E 's/^ *enum /pub enum /' solution.rs | cat - entry.rs >lib.rs; ${COMPILE} --crate-type rlib --crate-name solution lib.rs`,
      },
      {
        files: {
          "tests.rs": `${declaration}solution::harbor_entry(${values}) }\n${type ? `use solution::${type};` : ""}\n${RAND}\n${tests}
fn main() { tests::run(); println!("${PROOF}"); }\n`,
        },
        command: `${COMPILE} --extern solution=libsolution.rlib tests.rs -o tests.bin; rm tests.rs`,
      },
    ],
    run: "./tests.bin",
  });
}
