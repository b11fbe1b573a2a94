"use strict";
function startExplorer() {
  const $ = (id) => document.getElementById(id);
  const data = JSON.parse($("explorer-data").textContent);
  const { words } = data;
  const fill = (message, places) => message.replace(/\{(\w+)\}/g, (_, name) => places[name]);
  const steps = data.classes[0].histograms[0][0].length - 1;
  const [LEFT, RIGHT, TOP, BOTTOM] = [40, 328, 14, 222];
  const [INK, GREY, BARS] = ["#1d2433", "#7a8394", 40];
  const x = (share) => LEFT + share * (RIGHT - LEFT);
  const y = (share) => BOTTOM - share * (BOTTOM - TOP);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const model = () => data.models[$("model").selectedIndex];
  const positive = () => data.classes[$("positive").selectedIndex];
  const spelled = (value, digits) => value.toLocaleString(document.documentElement.lang, digits);
  const THREE_DIGITS = { minimumFractionDigits: 3, maximumFractionDigits: 3, useGrouping: false };
  const rounded = (value) => (Number.isFinite(value) ? spelled(value, THREE_DIGITS) : words.undefined);

  function add(svg, tag, attributes, text = "") {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    svg.append(element);
  }

  function line(svg, points, style) {
    const path = points.map(([a, b]) => `${x(a || 0)},${y(b || 0)}`).join(" ");
    add(svg, "polyline", { points: path, fill: "none", stroke: GREY, ...style });
  }

  function frame(svg, across, up) {
    svg.replaceChildren();
    line(svg, [[0, 1], [0, 0], [1, 0]]);
    const centred = { "text-anchor": "middle" };
    for (const tick of [0, 0.25, 0.5, 0.75, 1]) {
      add(svg, "text", { x: x(tick), y: BOTTOM + 15, ...centred }, spelled(tick));
    }
    add(svg, "text", { x: x(0.5), y: BOTTOM + 32, ...centred }, across);
    add(svg, "text", { transform: `translate(11 ${y(0.5)}) rotate(-90)`, ...centred }, up);
  }

  function drawDistributions(sides, threshold) {
    const svg = $("distributions");
    frame(svg, words.probability, words.share);
    const width = steps / BARS;
    const heights = sides.map((side) =>
      Array.from({ length: BARS }, (_, bar) => {
        const end = bar === BARS - 1 ? steps + 1 : (bar + 1) * width;
        return Math.sqrt(sum(side.slice(bar * width, end)) / sum(side)) || 0;
      }));
    const scale = (BOTTOM - TOP) / 2 / Math.max(...heights.flat());
    heights.forEach((bars, isPositive) => bars.forEach((height, bar) => add(svg, "rect", {
      x: x(bar / BARS), y: y(0.5) - isPositive * height * scale,
      width: (RIGHT - LEFT) / BARS - 0.6, height: height * scale,
      fill: isPositive ? model().colour : "#b8bfcb",
    })));
    const inUse = model().inUse;
    if (inUse !== null) {
      line(svg, [[inUse, 0], [inUse, 1]], { stroke: INK, "stroke-dasharray": "3 3" });
      add(svg, "text", { x: Math.min(x(inUse), RIGHT - 10), y: 10, "text-anchor": "middle" }, words.inUseMark);
    }
    line(svg, [[threshold, 0], [threshold, 1]], { stroke: INK, "stroke-width": 2 });
  }

  function drawRoc(pointAt, step) {
    const svg = $("roc");
    frame(svg, words.falsePositiveRate, words.recall);
    for (const tick of [0, 0.5, 1]) {
      add(svg, "text", { x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end" }, spelled(tick));
    }
    line(svg, [[0, 0], [1, 1]], { "stroke-dasharray": "1 3" });
    const points = Array.from({ length: steps + 2 }, (_, each) => pointAt(each));
    line(svg, points, { stroke: model().colour, "stroke-width": 2 });
    const [across, up] = points[step];
    add(svg, "circle", { cx: x(across || 0), cy: y(up || 0), r: 5, fill: INK, stroke: "white" });
  }

  function costs() {
    return { ...positive().costs, miss: $("miss").valueAsNumber, false_alarm: $("false-alarm").valueAsNumber };
  }

  function update() {
    const step = Math.round($("threshold").valueAsNumber * steps);
    const [rest, positives] = positive().histograms[$("model").selectedIndex];
    const [tp, fn] = [sum(positives.slice(step)), sum(positives.slice(0, step))];
    const [fp, tn] = [sum(rest.slice(step)), sum(rest.slice(0, step))];
    const { hit, miss, false_alarm, rejection } = costs();
    for (const [id, count] of Object.entries({ tp, fn, fp, tn })) {
      $(id).textContent = spelled(count / data.repeats, { maximumFractionDigits: 1 });
    }
    const scores = {
      at: step / steps,
      precision: tp / (tp + fp),
      recall: tp / (tp + fn),
      specificity: tn / (tn + fp),
      cost: (tp * hit + fn * miss + fp * false_alarm + tn * rejection) / (tp + fn + fp + tn),
    };
    for (const [id, score] of Object.entries(scores)) $(id).textContent = rounded(score);
    drawDistributions([rest, positives], step / steps);
    drawRoc((at) => [sum(rest.slice(at)) / sum(rest), sum(positives.slice(at)) / sum(positives)], step);
  }

  function followCosts() {
    const { hit, miss, false_alarm, rejection } = costs();
    const [alarm, missing] = [false_alarm - rejection, miss - hit];
    if (alarm >= 0 && missing >= 0 && alarm + missing > 0) $("threshold").value = alarm / (alarm + missing);
    update();
  }

  function reset() {
    const { name, rest, costs: given } = positive();
    for (const cell of document.querySelectorAll(".positive-name")) cell.textContent = name;
    for (const cell of document.querySelectorAll(".rest-name")) cell.textContent = rest;
    $("sides").textContent = fill(words.sides, { positive: name, rest });
    $("miss").value = given.miss;
    $("false-alarm").value = given.false_alarm;
    const inUse = model().inUse;
    $("in-use").textContent = inUse === null ? words.noneInUse : fill(words.inUse, { threshold: rounded(inUse) });
    $("threshold").value = inUse ?? 0.5;
    update();
  }

  for (const each of document.querySelectorAll("#explorer .costs")) each.hidden = !data.showsCosts;
  for (const each of data.models) $("model").add(new Option(each.name));
  for (const each of data.classes) $("positive").add(new Option(each.name));
  $("threshold").step = 1 / steps;
  $("threshold").addEventListener("input", update);
  for (const id of ["miss", "false-alarm"]) $(id).addEventListener("input", followCosts);
  for (const id of ["model", "positive"]) $(id).addEventListener("change", reset);
  for (const kind of ["pointerdown", "pointermove"]) {
    $("distributions").addEventListener(kind, (event) => {
      if (!event.buttons) return;
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform($("distributions").getScreenCTM().inverse());
      $("threshold").value = (point.x - LEFT) / (RIGHT - LEFT);
      update();
    });
  }
  reset();
}
customElements.define("threshold-explorer", class extends HTMLElement {
  connectedCallback() {
    startExplorer();
  }
});
