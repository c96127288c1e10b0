// The built book on a local server, under a sub-path, and a browser to read it with.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const SUB_PATH = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

/** @param {string} folder */
export async function openSite(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    const file =
      path.startsWith(SUB_PATH) && (await readFile(join(folder, path.slice(SUB_PATH.length))).catch(() => null));
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(file || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const base = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });

  /**
   * Runs `visit` on a new page, and fails if the page logs an error or asks for anything outside the book.
   * @param {import("playwright-core").BrowserContextOptions} options
   * @param {(page: Page) => Promise<void>} visit
   */
  async function withPage(options, visit) {
    const context = await browser.newContext({ baseURL: base, viewport: { width: 1200, height: 900 }, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(45_000);
    /** @type {string[]} */
    const problems = [];
    const note = (/** @type {unknown} */ problem) => problems.push(`${page.url()}: ${problem}`);
    page.on("pageerror", note);
    page.on(
      "console",
      (message) => (message.type() === "error" || /GL_INVALID|INVALID_/.test(message.text())) && note(message.text()),
    );
    await context.route(
      (url) => !url.href.startsWith(base),
      (route) => (note(route.request().url()), route.abort()),
    );
    try {
      await visit(page);
    } catch (error) {
      note(error.stack);
    }
    await context.close();
    if (problems.length > 0) throw new Error(problems.join("\n"));
  }

  return { withPage, close: () => browser.close().finally(() => server.close()) };
}
