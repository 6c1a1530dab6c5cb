// Stands in for Pyxel's loader. Frames run only when a test asks for them, through `engine`.
const PYODIDE = "https://python.test/pyodide/pyodide.js";
const WHEEL = new URL("double.whl", document.currentScript.src);

async function launchPyxel({ command, name, gamepad, base64 }) {
  try {
    window.engine = await startEngine(command, name, gamepad, base64);
  } catch (error) {
    document.body.appendChild(document.createElement("pre")).id = "pyxel-error-overlay";
    window.engine = { fault: String(error) };
  }
}

async function startEngine(command, name, gamepad, base64) {
  if (command !== "play") throw new Error(`unknown command ${command}`);
  // The worst that a loader might do to a page that needs a wide viewport.
  const viewport = document.querySelector('meta[name="viewport"]');
  if (viewport) viewport.content = "width=device-width, initial-scale=1";

  await new Promise((onload) => {
    document.head.append(Object.assign(document.createElement("script"), { src: PYODIDE, onload }));
  });
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await (await fetch(WHEEL)).arrayBuffer(), "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });

  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style = "position: fixed; left: 0; top: 0; width: 100%; height: 100%; image-rendering: pixelated";
  if (gamepad === "enabled") document.body.appendChild(document.createElement("div")).id = "gamepad";

  pyodide.FS.writeFile(name, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  pyodide.runPython(`import pyxel.cli; pyxel.cli.play_pyxel_app(${JSON.stringify(name)})`);
  const pyxel = pyodide.pyimport("pyxel");
  document.title = pyxel._title;

  // As in the engine, the picture is centred and its scale never drops below 1.
  function place() {
    const box = canvas.getBoundingClientRect();
    const { width, height } = pyxel.screen;
    const fit = Math.min(box.width / width, box.height / height);
    const scale = Math.max(1, pyxel._whole_scale ? Math.floor(fit) : fit);
    const [x, y] = [(box.width - scale * width) / 2, (box.height - scale * height) / 2];
    return { x, y, scale, width: scale * width, height: scale * height };
  }

  function show() {
    const { width, height } = pyxel.screen;
    const bytes = pyxel._picture();
    const picture = new OffscreenCanvas(width, height);
    const pixels = new ImageData(new Uint8ClampedArray(bytes.toJs()), width, height);
    bytes.destroy();
    picture.getContext("2d").putImageData(pixels, 0, 0);
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
    const pen = canvas.getContext("2d");
    const at = place();
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, Math.round(at.x), Math.round(at.y), at.width, at.height);
  }

  for (const [type, down] of [["keydown", true], ["keyup", false]]) {
    addEventListener(type, (event) => pyxel._change(keyCode(event), down));
  }
  for (const [type, down] of [["pointermove"], ["pointerdown", true], ["pointerup", false]]) {
    canvas.addEventListener(type, ({ clientX, clientY, button }) => {
      const { x, y, scale } = place();
      pyxel._point(Math.floor((clientX - x) / scale), Math.floor((clientY - y) / scale));
      if (down !== undefined) pyxel._change(`MOUSE_BUTTON_${button ? "RIGHT" : "LEFT"}`, down);
    });
  }

  // As in the engine, a printable key is named by its character, if that is ASCII.
  function keyCode({ code, key }) {
    const byCharacter = /^(Key|Digit)/.test(code) && /^[ -~]$/.test(key);
    return byCharacter ? key.toLowerCase().charCodeAt(0) : `KEY_${keyName(code)}`;
  }

  const probe = pyodide.pyimport("probe");
  return { place, show, ask: (source) => JSON.parse(probe.ask(source)) };
}

function keyName(code) {
  const name = code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "KP_");
  const renamed = { Enter: "RETURN", ControlLeft: "CTRL", ShiftLeft: "SHIFT", AltLeft: "LALT" };
  return renamed[name] ?? name.toUpperCase();
}
