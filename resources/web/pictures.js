// Takes pictures to the paint program, and hands its card back to the browser.
(() => {
  const MOST_BYTES = 100e6 + 1; // enough for the program to see that a file is too large
  const KEPT = { width: 256, height: 352 }; // eight times a card
  const SIGNATURE = new TextEncoder().encode("retro-rgb");

  function canvasOf(width, height) {
    return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  }

  // Upright, on white, and if it is large, cropped to its middle and shrunk.
  async function decoded(file) {
    const image = await createImageBitmap(file);
    let [across, down, { width, height }] = [image.width, image.height, image];
    if (width > KEPT.width || height > KEPT.height) {
      const scale = Math.min(width / KEPT.width, height / KEPT.height);
      ({ width, height } = KEPT);
      [across, down] = [scale * width, scale * height];
    }
    const pen = retroFeatures.smoothlyScaled(canvasOf(width, height));
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    const [left, top] = [(image.width - across) / 2, (image.height - down) / 2];
    pen.drawImage(image, left, top, across, down, 0, 0, width, height);
    image.close();
    const rgb = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 < 3);
    return new Blob([SIGNATURE, new Uint8Array([width >> 8, width]), rgb]);
  }

  // What the browser cannot read goes as it is: the program reads IFF, and names any fault.
  async function hand(file) {
    const whole = file.slice(0, MOST_BYTES);
    const picture = file.size < MOST_BYTES ? await decoded(file).catch(() => whole) : whole;
    const bytes = await picture.arrayBuffer().catch(() => new ArrayBuffer(0));
    retroPage.takePicture?.(file.name, bytes);
  }

  // Left alone, a dropped file would replace the page.
  addEventListener("dragover", (event) => event.preventDefault(), true);
  addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.dataTransfer.files[0]) hand(event.dataTransfer.files[0]);
  }, true);

  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.onchange = () => chooser.files[0] && hand(chooser.files[0]).then(() => (chooser.value = ""));

  // WebKit opens a chooser only inside a gesture, or a timer that a gesture has set. The program
  // learns of a click some frames later, so each gesture leaves timers that look for its request.
  let isWanted = false;
  retroPage.pick = () => void (isWanted = true);
  function openIfWanted() {
    if (isWanted) chooser.click();
    isWanted = false;
  }
  for (const type of ["mouseup", "touchend", "keydown"]) {
    addEventListener(type, () => {
      isWanted = false;
      for (const delay of [60, 150, 400, 950]) setTimeout(openIfWanted, delay);
    }, true);
  }

  retroPage.download = (name, width, height, hex) => {
    const pen = canvasOf(width, height);
    hex.match(/.{6}/g).forEach((colour, at) => {
      pen.fillStyle = `#${colour}`;
      pen.fillRect(at % width, Math.floor(at / width), 1, 1);
    });
    const link = { download: name, href: pen.canvas.toDataURL("image/png") };
    Object.assign(document.createElement("a"), link).click();
  };
})();
