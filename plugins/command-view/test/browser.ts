import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { hasProgram } from "../../../test/support/needs.ts";
import { launchBrowser } from "../../../test/support/viewer.mjs";

export const hasChromium = hasProgram("chromium");

/** One browser for a suite. Each page fails its test if it meets an error, or asks for anything from elsewhere. */
export function useBrowser() {
  let [browser] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async function open(viewer, path) {
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // A refused request shows on the page, where the tests look for it.
    page.on(
      "console",
      (line) => line.type() === "error" && !/status of 40[04]/.test(line.text()) && faults.push(line.text()),
    );
    page.on("request", (request) => request.url().startsWith(viewer.url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(viewer.url + path);

    return Object.assign(page, {
      faults,
      visit: (next) => page.goto(viewer.url + next),
      /** As a link in the app would, which spares loading it again. */
      follow: (next) => page.evaluate((url) => history.pushState(null, "", url), next),
      tab: (name) => page.getByLabel("Tabs").getByRole("link", { name }).click(),
      async sees(...texts) {
        for (const text of texts) await page.getByText(text).filter({ visible: true }).first().waitFor();
      },
      /** For `expect`, which then waits for the texts to match. */
      texts: (selector) => expect.poll(() => page.locator(selector).allInnerTexts(), { timeout: 60_000 }),
      async picture(name) {
        const folder = process.env.HARBOR_TEST_SCREENSHOTS;
        for (const colorScheme of folder ? ["dark", "light"] : []) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png` });
        }
      },
    });
  };
}
