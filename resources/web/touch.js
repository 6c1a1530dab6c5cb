// Hands touches straight to the program. The engine and its loader would stop a pinch from zooming.
(() => {
  const queue = [];
  let isPlaying = false; // One finger is down, and no other has joined it.

  retroPage.FINGER = 44; // the least size of a target, in points
  retroPage.takeTouches = () => JSON.stringify(queue.splice(0));
  retroPage.choose = (name) => queue.push(["choose", name]);
  retroPage.lastTouch = [0, 0];

  const onCanvas = (...lengths) => lengths.map((length) => length / retroPage.shrinking);
  const isOnGame = ({ target }) => retroPage.isShown && Boolean(target.closest?.("#pyxel-screen"));

  function end(how) {
    if (isPlaying) queue.push([how]);
    isPlaying = false;
  }

  function follow(event) {
    const isPinch = event.touches.length > 1;
    if (isPinch || isOnGame(event)) event.stopImmediatePropagation();
    if (isPinch) return end("cancel");
    if (!isOnGame(event)) return;
    const { clientX, clientY } = event.changedTouches[0];
    if (event.type === "touchstart") {
      const { clientWidth, clientHeight } = document.documentElement;
      const size = retroPage.FINGER / retroFeatures.zoom() / retroPage.shrinking;
      [isPlaying, retroPage.lastTouch] = [true, [clientX, clientY]];
      queue.push(["land", ...onCanvas(clientX, clientY), size, onCanvas(clientWidth, clientHeight)]);
    } else if (event.type === "touchmove") {
      if (isPlaying) queue.push(["move", ...onCanvas(clientX, clientY)]);
    } else {
      // Or the browser would follow it with a mouse's click, or zoom at a double tap.
      if (event.cancelable) event.preventDefault();
      end("lift");
      // Sound may start only during a gesture, and the engine waits for this event to try again.
      document.dispatchEvent(new Event("mousedown"));
    }
  }
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    addEventListener(type, follow, { capture: true, passive: false });
  }
  addEventListener("pointercancel", () => end("cancel"), true);

  document.head.append(Object.assign(document.createElement("style"), { textContent: `
    html { touch-action: manipulation; }
    #pyxel-screen, #buttons, #choices {
      touch-action: pinch-zoom;
      user-select: none;
      -webkit-user-select: none;
      -webkit-touch-callout: none;
      -webkit-tap-highlight-color: transparent;
    }` }));
})();
