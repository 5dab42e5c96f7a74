/** How an answer is held against the expected one. */
export interface Comparison {
  /** Finishes "Write your answer to FILE:". */
  format: string;
  /** Python that defines `matches(given, expected)`. Both are trimmed text. A `ValueError` means no match. */
  python: string;
  /** Answers that come close and must not match, by what is wrong with them. */
  wrong(expected: string): Readonly<Record<string, string>>;
}

/** Changes the first digit, so that the result is far from the number however it is rounded. */
const anotherNumber = (text: string) =>
  text.replace(/\d/, (digit) => (digit === "9" ? "4" : String(Number(digit) + 1)));

export const wrongNumbers = (expected: string) => ({
  "another number": anotherNumber(expected),
  "two numbers": `${expected} or ${anotherNumber(expected)}`,
});

export const wrongTexts = (expected: string) => ({
  "the answer denied": `not ${expected}`,
  "two answers": `${expected} or something else`,
});

/** The same characters. */
export const sameText: Comparison = {
  format: "the answer alone, exactly as asked for",
  python: "def matches(given, expected):\n    return given == expected",
  wrong: wrongTexts,
};

/** The same words, whatever their case, spacing and Unicode composition. */
export const sameWords: Comparison = {
  format: "the answer alone, with no explanation",
  python: `from unicodedata import normalize
def matches(given, expected):
    words = lambda text: normalize("NFC", text.casefold()).split()
    return words(given) == words(expected)`,
  wrong: wrongTexts,
};

/** Equal as decimals, so that 073 is 73.0, and 1,000 is 1000. */
export const sameNumber: Comparison = {
  format: "one number in digits, with no unit or working",
  python: String.raw`from decimal import Decimal
def number(text):
    if not re.fullmatch(r"[-+]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?", text, re.ASCII):
        raise ValueError("it is not one number")
    return Decimal(text.replace(",", ""))
def matches(given, expected):
    return number(given.replace("\u2212", "-")) == number(expected)`,
  wrong: wrongNumbers,
};

/** Equal JSON values. Spacing and the order of keys do not count, and `true` is not 1. */
export const sameJson: Comparison = {
  format: "one JSON value, and nothing else",
  python: `def same(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    return a == b and isinstance(a, bool) == isinstance(b, bool)
def matches(given, expected):
    return same(json.loads(given), json.loads(expected))`,
  wrong: (expected) => ({
    ...(/\d/.test(expected) && { "one digit changed": anotherNumber(expected) }),
    "two answers": `[${expected}, null]`,
  }),
};
