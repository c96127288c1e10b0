// Lays a live sample over each still figure as it comes into view. The still stays if anything is missing.
"use strict";

const caromLive = (() => {
  /** The keys that a sample uses and that would also scroll the page. */
  const SCROLLING_KEYS = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

  /** @type {Promise<any> | undefined} */
  let loading;
  let canvases = 0;

  /**
   * The WebAssembly module, which is fetched on first use.
   * @returns {Promise<any>}
   */
  function module() {
    // mdBook defines `path_to_root`, so the book works from any sub-path.
    const url = new URL(`${path_to_root}live/carom_web.js`, location.href);
    loading ??= import(url.href).then((exports) => exports.default().then(() => exports));
    return loading;
  }

  /**
   * Adds a canvas to `frame`. The frame has the class `is-live` while the canvas has a picture.
   * @param {HTMLElement} frame
   * @param {string} label
   * @returns {HTMLCanvasElement}
   */
  function addCanvas(frame, label) {
    const canvas = document.createElement("canvas");
    canvas.id = `live-${++canvases}`;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", label);
    canvas.addEventListener("drawn", () => frame.classList.add("is-live"));
    for (const name of ["failed", "webglcontextlost"]) {
      canvas.addEventListener(name, () => giveUp(frame));
    }
    canvas.addEventListener("keydown", (event) => {
      // mdBook would turn the page or open its search.
      event.stopPropagation();
      if (SCROLLING_KEYS.includes(event.key)) event.preventDefault();
      if (event.key === "Escape") canvas.blur();
    });
    // mdBook opens its sidebar on a quick swipe.
    canvas.addEventListener("touchmove", (event) => event.stopPropagation(), { passive: true });
    frame.append(canvas);
    return canvas;
  }

  /** @param {Element} frame */
  function giveUp(frame) {
    frame.classList.remove("is-live", "may-go-live");
    frame.querySelector("canvas")?.remove();
  }

  /**
   * @param {HTMLElement} frame
   * @param {string} name
   * @param {string} label
   */
  async function start(frame, name, label) {
    try {
      const canvas = addCanvas(frame, label);
      // Without WebGL2 there is no reason to fetch the module.
      if (!canvas.getContext("webgl2")) return giveUp(frame);
      const { sampleNames, showSample } = await module();
      if (!sampleNames().includes(name)) return giveUp(frame);
      showSample(canvas.id, name);
    } catch (error) {
      console.warn(`The figure ${name} stays still:`, error);
      giveUp(frame);
    }
  }

  /** @param {HTMLImageElement} image */
  function watch(image) {
    const name = image.src.match(/\/figures\/([a-z0-9-]+)\.png$/)?.[1];
    if (!name) return;
    // Some versions of mdBook wrap an image in a label that enlarges it.
    const still = image.closest("label") ?? image;
    const frame = document.createElement("span");
    frame.className = "live-figure may-go-live";
    frame.dataset.sample = name;
    still.replaceWith(frame);
    frame.append(image);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      start(frame, name, image.alt);
    });
    observer.observe(frame);
  }

  // The page for printing holds every figure, which is more canvases than a browser allows.
  if (!/\/print(\.html)?$/.test(location.pathname)) {
    document.querySelectorAll("main img:not(.img-wrapper img)").forEach(watch);
  }
  // After a panic the module is of no more use.
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) document.querySelectorAll(".live-figure").forEach(giveUp);
  });

  return { module, addCanvas };
})();
