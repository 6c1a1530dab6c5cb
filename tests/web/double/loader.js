// Stands in for Pyxel's loader and SDL, and is as particular as they are about the start, input
// and errors. After the first frame, frames run only when a test asks for them, through `engine`.
const PYODIDE = "https://python.test/pyodide/pyodide.js";
const WHEEL = new URL("double.whl", document.currentScript.src);
window.pyxelContext = { resolveInput: null, initialized: false, pyodide: null };

const make = (tag, details) => Object.assign(document.createElement(tag), details);
const loaded = (element) => new Promise((done) => element.addEventListener("load", done));
const WHOLE = "position: absolute; left: 0; top: 0; width: 100%; height: 100%";
document.head.append(make("style", { textContent: `
  div#pyxel-screen, canvas#canvas { ${WHOLE}; image-rendering: pixelated }
  img#pyxel-prompt { position: absolute; left: 50%; top: 50% }` }));

// Any error on the page, whoever's it is, covers the picture.
function showError(error) {
  const overlay = make("pre", { id: "pyxel-error-overlay", textContent: error, style: WHOLE });
  document.getElementById("pyxel-screen")?.append(overlay);
}
addEventListener("error", ({ message }) => showError(message));
addEventListener("unhandledrejection", ({ reason }) => showError(reason));

// A place on the keyboard is named by the last character that it typed with no modifier down.
const typedAt = {};
document.addEventListener("keydown", ({ code, key, shiftKey, ctrlKey, altKey, metaKey }) => {
  if (key.length === 1 && !(shiftKey || ctrlKey || altKey || metaKey)) typedAt[code] = key;
}, true);

async function launchPyxel({ command, name, script, gamepad, base64 }) {
  const viewport = document.querySelector('meta[name="viewport"]');
  if (viewport) viewport.content = "width=device-width, initial-scale=1.0, maximum-scale=1.0, user-scalable=no";
  for (const type of ["touchstart", "touchmove"]) {
    document.addEventListener(type, (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
  }
  document.body ??= make("body");
  const screen = document.body.appendChild(make("div", { id: "pyxel-screen" }));
  const canvas = screen.appendChild(make("canvas", { id: "canvas", tabIndex: -1 }));

  await loaded(document.head.appendChild(make("script", { src: PYODIDE })));
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await (await fetch(WHEEL)).arrayBuffer(), "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  await awaitTap(screen);
  Object.assign(pyxelContext, { initialized: true, pyodide });

  if (gamepad === "enabled") screen.append(make("div", { id: "gamepad" }));
  if (name) pyodide.FS.writeFile(name, Uint8Array.from(atob(base64), (each) => each.charCodeAt(0)));
  const play = `import pyxel.cli; pyxel.cli.play_pyxel_app(${JSON.stringify(name)})`;
  try {
    if (!make("canvas").getContext("webgl")) throw new Error("Failed to create OpenGL context");
    const pyxel = pyodide.pyimport("pyxel");
    pyxel.rig_connect(() => [canvas.getBoundingClientRect()].flatMap((box) => [box.width, box.height]));
    pyodide.runPython({ play, run: script }[command]);
  } catch (error) {
    error.type === "_Unwind" ? runEngine(pyodide, canvas) : showError(error.message);
  }
}

// Only a click or a touch opens this gate.
async function awaitTap(screen) {
  const prompt = make("img", { id: "pyxel-prompt", src: new URL("images/click_to_start_114x14.png", WHEEL) });
  await loaded(prompt);
  screen.append(prompt);
  await new Promise((open) => {
    pyxelContext.resolveInput = () => open((pyxelContext.resolveInput = null));
    for (const type of ["click", "touchstart"]) {
      document.body.addEventListener(type, () => pyxelContext.resolveInput?.(), { once: true });
    }
  });
  prompt.remove();
  await new Promise((go) => setTimeout(go, 1));
}

function runEngine(pyodide, canvas) {
  const pyxel = pyodide.pyimport("pyxel");
  listenToKeys(pyxel);
  listenToPointer(pyxel, canvas);

  function place() {
    const [x, y, scale] = pyxel.rig_placing().toJs();
    return { x, y, scale, width: scale * pyxel.screen.width, height: scale * pyxel.screen.height };
  }
  function show() {
    const { width, height } = pyxel.screen;
    const bytes = pyxel.rig_picture();
    const picture = make("canvas", { width, height });
    const pixels = new ImageData(new Uint8ClampedArray(bytes.toJs()), width, height);
    bytes.destroy();
    picture.getContext("2d").putImageData(pixels, 0, 0);
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
    const pen = canvas.getContext("2d");
    const at = place();
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, at.x, at.y, at.width, at.height);
  }
  requestAnimationFrame(() => {
    pyxel.rig_frames(1);
    const ask = (source) => JSON.parse(pyodide.pyimport("probe").ask(source));
    window.engine = { place, show, ask };
  });
}

// A key that has not been released cannot be pressed, and the browser does nothing with any key.
function listenToKeys(pyxel) {
  const held = new Set();
  const names = { Enter: "RETURN", Control: "CTRL", Meta: "GUI" };
  function change(event) {
    const { code, key } = event, down = event.type === "keydown";
    event.preventDefault();
    if (down === held.has(code)) return;
    held[down ? "add" : "delete"](code);
    const [, modifier, side] = /^(Shift|Control|Alt|Meta)([LR])/.exec(code) ?? [];
    const word = modifier ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "KP_");
    const name = names[word] ?? word.toUpperCase(), character = typedAt[code] ?? key;
    if (modifier) pyxel.rig_change(`KEY_${side}${name}`, down);
    const isAscii = /^(Key|Digit)/.test(code) && /^[ -~]$/.test(character);
    pyxel.rig_change(isAscii ? character.toLowerCase().charCodeAt(0) : `KEY_${name}`, down);
  }
  addEventListener("keydown", change);
  addEventListener("keyup", change);
}

// A press does not move the mouse, and a finger is the left button.
function listenToPointer(pyxel, canvas) {
  const isDown = {};
  function move({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    pyxel.rig_point(Math.trunc(clientX - left), Math.trunc(clientY - top));
  }
  function press(event, down) {
    const name = `MOUSE_BUTTON_${["LEFT", "MIDDLE", "RIGHT"][event.button ?? 0]}`;
    if (down !== Boolean(isDown[name])) pyxel.rig_change(name, (isDown[name] = down));
    event.preventDefault();
  }
  canvas.addEventListener("mousemove", move);
  canvas.addEventListener("mousedown", (event) => press(event, true));
  document.addEventListener("mouseup", (event) => press(event, false));
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    canvas.addEventListener(type, (event) => {
      move(event.changedTouches[0]);
      press(event, type !== "touchend");
    });
  }
}
