// Each use is [time, sense, source, left, form, right]. Text only ever goes in as text.
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const { dated, span, senses, uses } = JSON.parse(byId("data").textContent);
const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
const AXIS = 22, MARGIN = 18;
let points = [];

const boxes = senses.map(([name, colour], i) => {
  const box = make("input", { type: "checkbox", checked: true, onchange: draw }), label = make("label");
  box.style.accentColor = colour;
  label.append(box, `${i + 1}. ${name.split(", ").slice(0, 3).join(", ")}`);
  byId("senses").append(label);
  return box;
});

function draw() {
  const [from, to] = ["from", "to"].map((id, i) => (byId(id).value === "" ? span[i] : Number(byId(id).value)));
  const [start, end] = [Math.max(from, span[0]), Math.min(to, span[1])];
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const xOf = (time) => MARGIN + ((time - start + 0.5) / (end - start + 1)) * (width - 2 * MARGIN);
  const row = (height - AXIS) / senses.length;

  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((size) => (end - start) / size < width / 70) ?? 2000;
  Object.assign(pen, { font: "12px system-ui", textAlign: "center" });
  for (let time = Math.ceil(start / step) * step; time <= end; time += step) {
    pen.fillStyle = "#e6e9ed";
    pen.fillRect(xOf(time), 0, 1, height - AXIS);
    pen.fillStyle = "#1f2328";
    pen.fillText(!dated ? `period ${time}` : time < 0 ? `${-time} BC` : time, xOf(time), height - 6);
  }

  // Uses of one time and sense are spread evenly over their cell, so that none hides another.
  points = uses.flatMap((use, i) => use[0] < start || use[0] > end || !boxes[use[1] - 1].checked ? [] :
    [{ use, x: xOf(use[0] + 0.8 * ((i * 0.7548777) % 1) - 0.4), y: row * (use[1] - 0.9 + 0.8 * ((i * 0.5698403) % 1)) }]);
  const size = points.length > 10000 ? 2 : points.length > 1500 ? 3.5 : 5;
  pen.globalAlpha = 0.75;
  for (const { use, x, y } of points) {
    pen.fillStyle = senses[use[1] - 1][1];
    pen.fillRect(x - size / 2, y - size / 2, size, size);
  }
  byId("shown").textContent = `${points.length.toLocaleString("en")} of ${uses.length.toLocaleString("en")} uses`;
}

canvas.onpointermove = canvas.onpointerdown = (event) => {
  let nearest = null, least = 12 ** 2;
  for (const point of points) {
    const distance = (point.x - event.offsetX) ** 2 + (point.y - event.offsetY) ** 2;
    if (distance < least) [nearest, least] = [point, distance];
  }
  if (!nearest) return;
  const [, sense, source, left, form, right] = nearest.use;
  byId("use").replaceChildren(left, make("mark", { textContent: form }), right, make("small", { textContent: `${source} · sense ${sense}` }));
};
["from", "to"].forEach((id, i) => Object.assign(byId(id), { value: span[i], min: span[0], max: span[1], oninput: draw }));
new ResizeObserver(draw).observe(canvas);
