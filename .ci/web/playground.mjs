// The playground answers what was asked, and loses nothing that was typed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { LAPTOP, drop, eventually, paste, playgroundSays } from "./visitor.mjs";

/** @typedef {import("./site.mjs").Check} Check */
/** @typedef {import("playwright-core").Page} Page */

const BOX = "#playground-query";

/** A query whose answer is `length`. */
const gap = (/** @type {number} */ length) => `{"query":"distance","a":{"point":[0,0,0]},"b":{"point":[${length},0,0]}}`;
/** An OBJ file whose distance from the origin is `height`. */
const sheet = (/** @type {number} */ height) => `v -1 ${height} -1\nv 1 ${height} -1\nv 0 ${height} 1\nf 1 2 3\n`;
const BROKEN = "v 0 0 nan\nf 1 1 1\n";
/** The distance from a model to another, or to the origin. */
const about = (/** @type {string[]} */ ...files) => {
  const [a, b = { point: [0, 0, 0] }] = files.map((file) => ({ mesh: { file } }));
  return JSON.stringify({ query: "distance", a, b });
};

/** @param {Page} page */
async function visit(page) {
  await page.goto("playground.html");
  await playgroundSays(page, '"distance"');
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function ask(page, text) {
  await page.fill(BOX, text);
  await page.click("#playground-answer");
}

/** @param {Page} page */
const repliesOf = async (page) =>
  (await page.locator("#playground-output .is-answer").allTextContents()).flatMap((text) => text.trim().split("\n"));

/**
 * @param {Page} page
 * @param {string} error
 */
async function refuses(page, error) {
  await page.locator("#playground-output:not(.is-stale) .is-error", { hasText: error }).first().waitFor();
  assert.deepEqual(await repliesOf(page), []);
  assert(await page.locator("#playground-picture").isHidden());
}

/**
 * @param {Page} page
 * @param {string} text
 */
const draws = (page, text) => page.locator(".is-live canvas", { hasText: text }).waitFor();

/** @type {Check[]} */
export const PLAYGROUND_CHECKS = [
  [
    "the playground loads a model, answers a query, links to it, and shows errors as text",
    { inFirefoxToo: true },
    async (page) => {
      await page.goto("playground.html");
      await page.locator("#playground-picture.is-live").waitFor();
      await drop(page, ["monkey.obj", readFileSync("assets/suzanne.obj", "utf8")]);
      await playgroundSays(page, "triangles 968");
      await page.locator("canvas", { hasText: "monkey.obj: 968 triangles" }).waitFor();
      await drop(page, ["<b>bad.obj", BROKEN]);
      await playgroundSays(page, "Error: <b>bad.obj");

      await page.fill("#playground-query", '{"query":"bounds","a":{"sphere":{"center":[0,0,0],"radius":-1}}}');
      await page.click("#playground-answer");
      await playgroundSays(page, "radius");
      await page.fill(
        "#playground-query",
        '{"id":"<i>+%&#é","query":"distance","a":{"point":[0,0,0]},"b":{"point":[3e+0,4,0]}}',
      );
      await page.keyboard.press("Enter");
      const answer = '{"id":"<i>+%&#é","distance":5';
      await playgroundSays(page, answer);
      const link = page.url();
      await page.goto("glossary.html");
      await page.goto(link);
      await playgroundSays(page, answer);
      await page.locator("canvas", { hasText: "distance 5" }).waitFor();
    },
  ],

  [
    "the playground draws every example, on a laptop's first screen",
    LAPTOP,
    async (page) => {
      await visit(page);
      for (const part of ["picture", "query", "output"]) {
        const { y, height } = await page.locator(`#playground-${part}`).boundingBox();
        assert(y + height <= LAPTOP.viewport.height, `the ${part} ends at ${y + height}`);
      }
      for (const [example, answer, drawn] of [
        ["raycast", "suzanne.obj is the built-in Suzanne", "hit at distance"],
        ["signed_distance", '{"distance":-0.4', "signed distance -0.4"],
        ["manifolds", '{"manifolds":[{"normal":', "4 points"],
        ["turning sweep", '"converged":true', "hit at time"],
        ["clearance", '"verdict":"clear"', "clear, distance"],
        ["compound's mass", '"volume":12.18', "a: compound"],
        ["height field", '"depth"', "a: height_field"],
      ]) {
        await page.locator("#playground-examples").getByRole("button", { name: example, exact: true }).click();
        await playgroundSays(page, answer);
        await draws(page, drawn);
      }
    },
  ],

  [
    "the playground answers about the file that was named, and no other",
    { inFirefoxToo: true },
    async (page) => {
      await visit(page);
      await paste(page, about("../meshes/suzanne.obj"));
      await refuses(page, "open ../meshes/suzanne.obj");
      await drop(page, ["suzanne.obj", sheet(7)]);
      await playgroundSays(page, '{"distance":7');
      await ask(page, about("elsewhere/suzanne.obj"));
      await refuses(page, "open elsewhere/suzanne.obj");

      await ask(page, about("part.obj"));
      await drop(page, ["part.obj", sheet(2)], ["part.mtl", "newmtl steel\n"]);
      await playgroundSays(page, '{"distance":2');
      await playgroundSays(page, "part.mtl: not needed");
      await ask(page, about("v1/part.obj", "v2/part.obj"));
      await refuses(page, "v1/part.obj and v2/part.obj clash");
      await drop(page, ["part.obj", BROKEN]);
      await ask(page, about("part.obj"));
      await refuses(page, "line 1: a.mesh.file: part.obj");
      await drop(page, ["part.obj", sheet(2)], ["part.obj", sheet(3)]);
      await refuses(page, "two of the files have this name");

      const both = `${about("bad.obj")}\n${about("good.obj")}`;
      await drop(page, ["bad.obj", BROKEN], ["good.obj", sheet(4)], ["both.ndjson", both]);
      for (const text of ["Error: bad.obj", "good.obj: triangles 1", "line 1: a.mesh.file: bad.obj", '{"distance":4']) {
        await playgroundSays(page, text);
      }
    },
  ],

  [
    "the playground gives a glTF model the buffer that comes after it",
    {},
    async (page) => {
      const gltf = JSON.stringify({
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, 0, -1], max: [1, 9, 1] }],
        bufferViews: [{ buffer: 0, byteLength: 36 }],
        buffers: [{ uri: "data.bin", byteLength: 36 }],
      });
      await visit(page);
      await ask(page, about("part.gltf"));
      await drop(page, ["part.gltf", gltf]);
      await refuses(page, "data.bin");
      for (const y of [5, 6]) {
        await drop(page, ["data.bin", [...new Uint8Array(Float32Array.of(-1, y, -1, 1, y, -1, 0, y, 1).buffer)]]);
        await playgroundSays(page, `{"distance":${y}`);
      }
    },
  ],

  [
    "the playground answers each line that it can, and names those that it cannot",
    { inFirefoxToo: true },
    async (page) => {
      await visit(page);
      const lines = Array.from({ length: 43 }, (_, index) => gap(index + 1));
      await paste(page, lines.with(20, lines[20].slice(0, 30)).join("\n"));
      await playgroundSays(page, "Error: line 21: not valid JSON");
      const distances = (await repliesOf(page)).map((reply) => JSON.parse(reply).distance);
      assert.deepEqual(distances, lines.map((_, index) => (index === 20 ? undefined : index + 1)));
      await page.selectOption("#playground-line", "30");
      await draws(page, "distance 30");

      await ask(page, `{}\n\n${gap(3)}`);
      await playgroundSays(page, "Error: line 1");
      await draws(page, "distance 3");
      await paste(page, gap(8));
      await draws(page, "distance 8");
      assert.equal((await repliesOf(page)).length, 3);
      await ask(page, JSON.stringify(JSON.parse(gap(9)), null, 2));
      await draws(page, "distance 9");
      await drop(page, ["windows.jsonl", [...Buffer.from(`\ufeff\r\n{}\r\n${gap(6)}`, "utf16le")]]);
      await playgroundSays(page, "Error: line 2");
      await draws(page, "distance 6");
    },
  ],

  [
    "the playground keeps what was typed through a reload, a link and an example",
    { inFirefoxToo: true },
    async (page) => {
      const holds = (/** @type {string} */ text) =>
        eventually(`the box holds ${text.slice(0, 80)}`, async () => (await page.inputValue(BOX)) === text);
      await visit(page);
      await drop(page, ["one.jsonl", gap(11)]);
      await playgroundSays(page, '{"distance":11');
      await page.reload();
      await playgroundSays(page, '{"distance":11');

      await page.fill(BOX, gap(12));
      await page.click("#playground-link");
      await playgroundSays(page, '{"distance":12');
      await page.fill(BOX, "half a thought");
      // A reload from outside the page can overtake the new address on its way to the browser.
      await Promise.all([page.waitForEvent("load"), page.evaluate(() => void setTimeout(() => location.reload()))]);
      await holds("half a thought");
      for (const goBack of [() => page.click("#playground-undo"), () => page.evaluate(() => history.back())]) {
        for (const name of ["contact", "sweep"]) await page.getByRole("button", { name, exact: true }).click();
        await playgroundSays(page, '"time"');
        await goBack();
        await holds("half a thought");
      }

      await drop(page, ["long.jsonl", gap(13).replace("{", `{${" ".repeat(800_000)}`)]);
      await page.locator("#playground-too-long").waitFor();
      assert(await page.locator("#playground-link").isHidden());
      await page.reload();
      await playgroundSays(page, '{"distance":13');
    },
  ],

  [
    "the playground recovers from a failed download, and draws on when its context is lost",
    { expected: /Failed to load resource/ },
    async (page) => {
      await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
      await page.goto("playground.html");
      await playgroundSays(page, "Press Answer to try again");
      await ask(page, gap(2));
      await draws(page, "distance 2");
      await page
        .locator("canvas")
        .evaluate((it) => it.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
      await page.waitForFunction(() => document.querySelector("#playground-picture img").naturalWidth === 800);
      await ask(page, gap(3));
      await draws(page, "distance 3");
    },
  ],
];

/**
 * @param {string} carom
 * @param {string} file
 * @returns {Check}
 */
export const caseCheck = (carom, file) => [
  `${basename(file)}, pasted with its models, gets the command's answers to the last digit`,
  {},
  async (page) => {
    const text = readFileSync(file, "utf8");
    const meshes = new Set([...text.matchAll(/"file":\s*"([^"]+)"/g)].map((match) => join(dirname(file), match[1])));
    const native = spawnSync(carom, ["query", file], { encoding: "utf8", maxBuffer: Infinity }).stdout.trim().split("\n");
    await visit(page);
    await paste(page, text);
    if (meshes.size > 0) {
      await playgroundSays(page, "drop it on this page");
      await page.setInputFiles("#playground-file", [...meshes]);
      await playgroundSays(page, "that you opened");
    }
    await eventually("every line has a reply", async () => (await repliesOf(page)).length === native.length);
    assert.deepEqual(await repliesOf(page), native);
    console.log(`  ${native.length} cases`);
  },
];
