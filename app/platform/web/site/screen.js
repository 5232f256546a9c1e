// Tells the program the canvas's size in device pixels, the display's rate, and whether it is seen.
import { element } from "./page.js";

/** The browser does not say, so this times its frames. It takes the quick ones, as a busy page misses some. */
async function measureRefreshRate() {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 40;) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  const quick = gaps.sort((a, b) => a - b).slice(2, 10);
  return (1000 * quick.length) / quick.reduce((sum, gap) => sum + gap);
}

/** @param {Call} call */
export function connectScreen(call) {
  const canvas = element("canvas");
  let [width, height, refreshHz] = [
    Math.round(innerWidth * devicePixelRatio),
    Math.round(innerHeight * devicePixelRatio),
    60,
  ];
  const tell = () => call("on_screen", width, height, devicePixelRatio, refreshHz, document.hidden);
  tell();
  document.addEventListener("visibilitychange", tell);

  let display = "";
  const observer = new ResizeObserver(async ([{ contentRect, devicePixelContentBoxSize }]) => {
    [width, height] = [contentRect.width, contentRect.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    // Only the browser knows which way it has rounded. Under an emulated density this size is not in device pixels.
    const exact = devicePixelContentBoxSize?.[0];
    if (exact && Math.abs(exact.inlineSize - width) <= 2)
      [width, height] = [exact.inlineSize, exact.blockSize];
    tell();
    const now = `${screen.width}x${screen.height} ${devicePixelRatio}`;
    if (display === now) return;
    display = now;
    refreshHz = await measureRefreshRate();
    tell();
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
}
