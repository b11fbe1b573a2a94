"use strict";
(() => {
  const CELLS = ["tp", "fn", "fp", "tn"];
  const COST_FIELDS = { fn: "miss", fp: "false-alarm" };
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const eachCell = (valueOf) => Object.fromEntries(CELLS.map((cell) => [cell, valueOf(cell)]));
  const isSame = (a, b) => Math.abs(a - b) < 1e-11;
  const fill = (message, places) =>
    message.replace(/\{(\w+)(!\w)?\}/g, (_, name, form) => (form === "!r" ? `'${places[name]}'` : places[name]));

  // Numbers are in the page's language, whatever the browser's.

  const formatted = (value, options) => new Intl.NumberFormat(document.documentElement.lang, options).format(value);
  const inFull = (value) => formatted(value, { maximumSignificantDigits: 12, useGrouping: false });
  // Rounding the float's exact digits, a half to even, gives what Python wrote elsewhere on the page.
  const rounded = (value, least, most = least) => formatted(value.toFixed(40), {
    minimumFractionDigits: least, maximumFractionDigits: most, roundingMode: "halfEven",
  });

  function spelledThreshold(threshold) {
    const fromTheEnd = Math.min(threshold, 1 - threshold);
    const needsMore = fromTheEnd > 0 && fromTheEnd < 0.1;
    return rounded(threshold, 3, needsMore ? Math.min(3 - Math.floor(Math.log10(fromTheEnd)), 20) : 3);
  }

  /** As in messages/typed_numbers.py. Gives {value} or {problem}. */
  function typedNumber(text, words) {
    const mark = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
    const value = Number(text.replace(",", "."));
    if (mark === "," || (mark && text.endsWith("0") && inFull(0.5).includes(","))) {
      return { problem: fill(words.ambiguous, { typed: text, whole: text.replace(mark, ""), fraction: value }) };
    }
    return { value: /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? value : NaN };
  }

  /** A number or a fraction. Gives {value} or {problem}. */
  function typedCost(text, { words, largestCost }) {
    const parts = text.replaceAll("−", "-").split("/").map((part) => typedNumber(part.trim(), words));
    const ambiguous = parts.find((part) => part.problem);
    if (ambiguous) return ambiguous;
    const [above, below = 1] = parts.map((part) => part.value);
    const value = above / below;
    if (parts.length > 2 || below === 0 || Number.isNaN(value)) {
      return { problem: fill(words.notANumber, { number: inFull(2.5) }) };
    }
    if (value < 0) return { problem: words.negative };
    return value < largestCost ? { value } : { problem: words.tooLarge };
  }

  // A stop is a place of the slider: a threshold, its matrix, and each cell's part of the mean cost.

  /** In rising order, with one for the model's own rule. See evaluation/threshold_steps.py. */
  function stopsOf({ rule, steps, weights: [rest, positives], costs }, { thresholds, repeats }) {
    const rows = { tp: positives, fn: positives, fp: rest, tn: rest };
    const stops = thresholds.map((threshold, step) => {
      const inCell = (values, cell) =>
        sum(values.filter((_, place) => (steps[place] >= step) === (cell === "tp" || cell === "fp")));
      return {
        threshold,
        matrix: eachCell((cell) => inCell(rows[cell], cell) / repeats),
        cellCosts: eachCell((cell) => costs[cell] && inCell(costs[cell], cell)),
      };
    });
    const called = ({ matrix }) => matrix.tp + matrix.fp;
    const isAtRule = (stop) => isSame(stop.threshold, rule.threshold);
    const repeatsRule = (stop) => isAtRule(stop) && Math.abs(called(stop) - called(rule)) < 1e-6;
    const comesFirst = (stop) => (isAtRule(stop) ? called(stop) > called(rule) : stop.threshold < rule.threshold);
    const others = stops.filter((stop) => !repeatsRule(stop));
    return [...others.filter(comesFirst), rule, ...others.filter((stop) => !comesFirst(stop))];
  }

  /** `typed` has the costs that replace the given ones. */
  function meanCost({ matrix, cellCosts }, given, typed) {
    const rows = sum(Object.values(matrix));
    const ofCell = (cell) => (matrix[cell] * (typed[cell] ?? given[cell])) / rows;
    return sum(CELLS.map((cell) => (cell in typed ? ofCell(cell) : (cellCosts[cell] ?? ofCell(cell)))));
  }

  /** Where the two decisions' expected costs meet; NaN if they do not. */
  function cheapestThreshold({ tp, fn, fp, tn }) {
    const [alarm, missing] = [fp - tn, fn - tp];
    return alarm >= 0 && missing >= 0 ? alarm / (alarm + missing) : NaN;
  }

  function nearest(stops, threshold) {
    const distance = (stop) => Math.abs(stop.threshold - threshold);
    return stops.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));
  }

  // The charts. explorer.css colours their parts by class.

  const [LEFT, RIGHT, TOP, BOTTOM, BARS] = [40, 328, 14, 222, 40];
  const x = (share) => LEFT + (share || 0) * (RIGHT - LEFT);
  const y = (share) => BOTTOM - (share || 0) * (BOTTOM - TOP);

  function add(svg, tag, attributes, text = "") {
    const element = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    svg.append(element);
  }

  function line(svg, points, kind = "") {
    add(svg, "polyline", { points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" "), class: kind });
  }

  function frame(svg, across, up) {
    svg.replaceChildren();
    line(svg, [[0, 1], [0, 0], [1, 0]]);
    const centred = { "text-anchor": "middle" };
    for (const tick of [0, 0.25, 0.5, 0.75, 1]) {
      add(svg, "text", { x: x(tick), y: BOTTOM + 15, ...centred }, inFull(tick));
    }
    add(svg, "text", { x: x(0.5), y: BOTTOM + 32, ...centred }, across);
    add(svg, "text", { transform: `translate(11 ${y(0.5)}) rotate(-90)`, ...centred }, up);
  }

  function drawDistributions(svg, { rule, steps, weights }, stop, { thresholds, words }) {
    frame(svg, words.probability, words.share);
    const barOf = (place) => Math.min(Math.floor(thresholds[steps[place]] * BARS + 1e-9), BARS - 1);
    const heights = weights.map((side) => Array.from({ length: BARS }, (_, bar) =>
      Math.sqrt(sum(side.filter((_, place) => barOf(place) === bar)) / sum(side)) || 0));
    const scale = (BOTTOM - TOP) / 2 / Math.max(...heights.flat());
    heights.forEach((bars, isPositive) => bars.forEach((height, bar) => add(svg, "rect", {
      x: x(bar / BARS), y: y(0.5) - isPositive * height * scale,
      width: (RIGHT - LEFT) / BARS - 0.6, height: height * scale,
      class: isPositive ? "positives" : "rest",
    })));
    const upright = ({ threshold }, kind) => line(svg, [[threshold, 0], [threshold, 1]], kind);
    if (rule.kind !== "by_row" && rule.kind !== "undecided") {
      upright(rule, "in-use");
      add(svg, "text", { x: x(Math.min(rule.threshold, 0.92)), y: 10, "text-anchor": "middle" }, words.inUseMark);
    }
    if (stop.kind !== "by_row") upright(stop, "chosen");
  }

  function drawRoc(svg, steps, stop, words) {
    frame(svg, words.falsePositiveRate, words.recall);
    for (const tick of [0, 0.5, 1]) {
      add(svg, "text", { x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end" }, inFull(tick));
    }
    const pointOf = ({ matrix: { tp, fn, fp, tn } }) => [fp / (fp + tn), tp / (tp + fn)];
    line(svg, [[0, 0], [1, 1]], "chance");
    line(svg, [...steps.map(pointOf), [0, 0]], "curve");
    const [across, up] = pointOf(stop);
    add(svg, "circle", { cx: x(across), cy: y(up), r: 5 });
  }

  /** Controls and figures are both written from `state`, so that they cannot disagree. */
  class ThresholdExplorer extends HTMLElement {
    connectedCallback() {
      if (this.data) return;
      this.data = JSON.parse(this.part("explorer-data").textContent);
      for (const name of this.data.models) this.part("model").add(new Option(name));
      for (const { name } of this.data.classes) this.part("positive").add(new Option(name));
      for (const each of this.querySelectorAll(".typed-cost")) each.hidden = !this.data.takesCosts;
      // A report that was written anew has another checksum, and starts afresh.
      this.state = history.state?.[this.dataset.checksum] ?? ThresholdExplorer.opening();
      this.listen();
      this.show();
    }

    /** A threshold of null stands for the model's own rule. `typed` has the edited costs' text. */
    static opening() {
      return { model: 0, positive: 0, typed: {}, threshold: null };
    }

    part(id) {
      return this.querySelector(`#${id}`);
    }

    get positive() {
      return this.data.classes[this.state.positive];
    }

    get model() {
      return this.positive.models[this.state.model];
    }

    get stops() {
      return (this.model.stops ??= stopsOf(this.model, this.data));
    }

    get steps() {
      return this.stops.filter((stop) => stop !== this.model.rule);
    }

    get stop() {
      const { threshold } = this.state;
      if (threshold === null) return this.model.rule;
      return this.steps.find((step) => step.threshold === threshold) ?? nearest(this.stops, threshold);
    }

    /** The typed costs that can be read, and what is wrong with the others. */
    readCosts() {
      const [costs, problems] = [{}, {}];
      for (const [cell, text] of Object.entries(this.state.typed)) {
        const { value, problem } = typedCost(text, this.data);
        if (problem) problems[cell] = problem;
        else costs[cell] = value;
      }
      const isRefused = Object.keys(problems).length > 0;
      const threshold = isRefused ? NaN : cheapestThreshold({ ...this.positive.costs, ...costs });
      return { costs, problems, isRefused, threshold };
    }

    moveTo(stop) {
      this.state.threshold = stop === this.model.rule ? null : stop.threshold;
    }

    /** The rule itself if its own costs ask for the same; or else the nearest step. */
    stopForCosts(threshold) {
      const { rule } = this.model;
      const followsCosts = rule.kind !== "threshold" && rule.kind !== "by_round";
      if (followsCosts && isSame(threshold, rule.threshold)) return rule;
      return nearest(rule.kind === "by_round" || rule.kind === "by_row" ? this.steps : this.stops, threshold);
    }

    followCosts() {
      const { threshold } = this.readCosts();
      if (!Number.isNaN(threshold)) this.moveTo(this.stopForCosts(threshold));
    }

    listen() {
      const on = (id, kind, change) => this.part(id).addEventListener(kind, (event) => {
        change(event);
        this.show();
      });
      on("model", "change", ({ target }) => (this.state.model = target.selectedIndex));
      on("positive", "change", ({ target }) => {
        Object.assign(this.state, { positive: target.selectedIndex, threshold: null });
        if (Object.keys(this.state.typed).length) this.followCosts();
      });
      for (const [cell, id] of Object.entries(COST_FIELDS)) {
        on(id, "input", ({ target }) => {
          if (target.value === inFull(this.positive.costs[cell])) delete this.state.typed[cell];
          else this.state.typed[cell] = target.value;
          this.followCosts();
        });
      }
      on("threshold", "input", ({ target }) => this.moveTo(this.stops[target.valueAsNumber]));
      on("explorer-reset", "click", () => (this.state = ThresholdExplorer.opening()));
      for (const kind of ["pointermove", "click"]) {
        this.part("distributions").addEventListener(kind, (event) => this.drag(event));
      }
      // Browsers limit how often history may be written, so not during a drag or a held key.
      this.addEventListener("keydown", (event) => (this.isKeyHeld = event.repeat));
      this.addEventListener("keyup", () => (this.isKeyHeld = false));
      this.addEventListener("input", ({ target }) => target.type === "text" && this.remember());
      for (const kind of ["change", "click", "keyup", "pointerup"]) {
        this.addEventListener(kind, () => this.isKeyHeld || this.remember());
      }
    }

    drag(event) {
      if (event.type === "pointermove" && !event.buttons) return;
      const toChart = event.currentTarget.getScreenCTM().inverse();
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
      this.moveTo(nearest(this.stops, (point.x - LEFT) / (RIGHT - LEFT)));
      this.show();
    }

    /** The history's entry outlasts Back and a reload. */
    remember() {
      history.replaceState({ ...history.state, [this.dataset.checksum]: this.state }, "");
    }

    show() {
      const { stop } = this;
      const typed = this.readCosts();
      this.showChoices(stop);
      this.showCosts(typed);
      this.showFigures(stop, typed);
      drawDistributions(this.part("distributions"), this.model, stop, this.data);
      drawRoc(this.part("roc"), this.steps, stop, this.data.words);
    }

    showChoices(stop) {
      const [{ words }, { rule }, { name, rest }] = [this.data, this.model, this.positive];
      this.part("model").selectedIndex = this.state.model;
      this.part("positive").selectedIndex = this.state.positive;
      for (const cell of this.querySelectorAll(".positive-name")) cell.textContent = name;
      for (const cell of this.querySelectorAll(".rest-name")) cell.textContent = rest;
      this.part("sides").textContent = fill(words.sides, { positive: name, rest });

      const withThreshold = (message, { threshold }) => fill(message, { threshold: spelledThreshold(threshold) });
      const isInUse = stop === rule && rule.kind !== "undecided";
      const at = isInUse ? words.atRule : withThreshold(words.atThreshold, stop);
      this.part("at").textContent = at;
      this.part("in-use").textContent = withThreshold(words[rule.kind], rule);
      const slider = this.part("threshold");
      slider.max = this.stops.length - 1;
      slider.value = this.stops.indexOf(stop);
      slider.setAttribute("aria-valuetext", at);
    }

    showCosts({ costs, problems, isRefused, threshold }) {
      const { words } = this.data;
      for (const [cell, id] of Object.entries(COST_FIELDS)) {
        const [field, text] = [this.part(id), this.state.typed[cell] ?? inFull(this.positive.costs[cell])];
        if (field.value !== text) field.value = text; // or the caret would jump
        field.setAttribute("aria-invalid", cell in problems);
      }
      let remark = [...new Set(Object.values(problems))].join(" ");
      if (!isRefused && Object.keys(costs).length) {
        const step = Number.isNaN(threshold) ? null : this.stopForCosts(threshold).threshold;
        if (step === null) remark = words.noThreshold;
        else if (!isSame(step, threshold)) {
          remark = fill(words.nearestStep, { threshold: spelledThreshold(threshold), step: spelledThreshold(step) });
        }
      }
      const element = this.part("cost-remark");
      if (element.textContent !== remark) element.textContent = remark; // or it would be read aloud again
      element.classList.toggle("refusal", isRefused);
    }

    showFigures(stop, { costs, isRefused }) {
      const { tp, fn, fp, tn } = stop.matrix;
      for (const cell of CELLS) this.part(cell).textContent = rounded(stop.matrix[cell], 0, 1);
      const isAsGiven = stop.cost != null && !Object.keys(costs).length;
      const cost = isAsGiven ? stop.cost : meanCost(stop, this.positive.costs, costs);
      const scores = {
        cost: isRefused ? NaN : cost,
        precision: tp / (tp + fp),
        recall: tp / (tp + fn),
        specificity: tn / (tn + fp),
      };
      for (const [id, score] of Object.entries(scores)) {
        const decimals = Math.abs(score) >= 1000 ? 0 : 3;
        this.part(id).textContent = Number.isFinite(score) ? rounded(score, decimals) : this.data.words.undefined;
      }
    }
  }

  customElements.define("threshold-explorer", ThresholdExplorer);
})();
