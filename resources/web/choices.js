// After a tap among small spots, shows those few enlarged and apart, for a second tap.
(() => {
  const { FINGER } = retroPage;
  const GAP = 4, EDGE = 6, CLEAR_OF_FINGER = 28, TALLEST = 104; // in points
  const MOST_ENLARGED = 2.4;
  const SETTLING = 250; // milliseconds in which a tap is only the second half of a double tap
  const element = (tag, details) => Object.assign(document.createElement(tag), details);
  const veil = element("div", { id: "choices" });
  let shownAt = 0;

  function answer(name) {
    veil.remove();
    retroPage.choose(name);
  }
  veil.addEventListener("click", ({ target, timeStamp }) => {
    const button = target.closest("button");
    if (timeStamp - shownAt > SETTLING && (button || target === veil)) answer(button?.name ?? "");
  });
  addEventListener("resize", () => veil.isConnected && answer(""));

  function pictureOf(width, height, digits, palette) {
    const image = new ImageData(width, height), dots = new DataView(image.data.buffer);
    for (let dot = 0; 2 * dot < digits.length; dot++) {
      dots.setUint32(4 * dot, (palette[parseInt(digits.slice(2 * dot, 2 * dot + 2), 16)] << 8) | 255);
    }
    const canvas = element("canvas", { width, height });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  }

  // The spots keep their order, across and down.
  function inRows(choices) {
    const rows = [];
    for (const choice of choices.sort((a, b) => a.middle - b.middle)) {
      const row = rows.at(-1);
      if (row && choice.middle - row[0].middle < Math.min(choice.height, row[0].height) / 2) row.push(choice);
      else rows.push([choice]);
    }
    return rows.map((row) => row.sort((a, b) => a.x - b.x));
  }

  // They are enlarged as far as the window allows.
  function enlarge(panel, choices, room) {
    for (let times = MOST_ENLARGED; times > 0.2; times *= 0.93) {
      for (const { picture, points: [width, height] } of choices) {
        const scale = Math.min(times, TALLEST / height, (room.width - 2 * EDGE) / width);
        picture.style.cssText = `width: ${width * scale}px; height: ${height * scale}px`;
      }
      if (panel.offsetWidth <= room.width && panel.offsetHeight <= room.height) return;
    }
  }

  // The panel stands above the finger if it can, where the hand does not hide it.
  function place(panel, room) {
    const { offsetLeft, offsetTop, scale } = visualViewport, { offsetWidth, offsetHeight } = panel;
    const x = (retroPage.lastTouch[0] - offsetLeft) * scale, y = (retroPage.lastTouch[1] - offsetTop) * scale;
    const within = (start, spare) => Math.max(0, Math.min(start, spare));
    const above = y - CLEAR_OF_FINGER - offsetHeight;
    const left = within(x - offsetWidth / 2, room.width - offsetWidth);
    const top = within(above >= 0 || y > room.height / 2 ? above : y + CLEAR_OF_FINGER, room.height - offsetHeight);
    panel.style.transform = `translate(${offsetLeft}px, ${offsetTop}px) scale(${1 / scale}) translate(${left}px, ${top}px)`;
  }

  retroPage.showChoices = (text) => {
    const question = JSON.parse(text);
    if (!question) return veil.remove();
    const [across, down] = question.dot.map((length) => length * retroPage.shrinking);
    const choices = question.choices.map(([name, label, [x, y, width, height], digits, ground]) => {
      const button = element("button", { name }), picture = pictureOf(width, height, digits, question.palette);
      button.setAttribute("aria-label", label);
      button.append(picture);
      button.style.background = `#${ground.toString(16).padStart(6, "0")}`;
      return { button, picture, x, height, middle: y + height / 2, points: [width * across, height * down] };
    });
    const panel = element("div");
    panel.setAttribute("role", "dialog");
    panel.setAttribute("aria-label", "Which did you mean?");
    for (const row of inRows(choices)) panel.appendChild(element("p")).append(...row.map(({ button }) => button));
    panel.append(element("button", { textContent: "Cancel" }));
    veil.replaceChildren(panel);
    document.documentElement.append(veil);
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    enlarge(panel, choices, { width, height });
    place(panel, { width, height });
    shownAt = performance.now();
  };

  document.head.append(element("style", { textContent: `
    #choices { position: fixed; inset: 0; z-index: 20; background: #0007; }
    #choices div {
      position: absolute; display: grid; gap: ${GAP}px; width: max-content; padding: ${EDGE - 2}px;
      border: 2px solid #fc2; background: #000; transform-origin: 0 0;
    }
    #choices p { display: flex; gap: ${GAP}px; margin: 0; }
    #choices button {
      display: grid; place-items: center; flex: auto; min-width: ${FINGER}px; min-height: ${FINGER}px;
      padding: 0; border: 0; border-radius: 0; color: #fff; font: bold 14px monospace;
    }
    #choices div > button { padding: 0 1em; background: none; }
    #choices p button { outline: 1px solid #999; }
    #choices p button:active { outline: 3px solid #fc2; }
    #choices canvas { image-rendering: pixelated; }` }));
})();
