// A figure as SVG, over its picture if it has one. The figure's y runs upwards, and the picture's downwards.

const TURN = 2 * Math.PI;
const LETTER_WAYS = 24;  // the places round a point that are tried for its letter
const OUTWARD_BIAS = 0.05;

function element(parent, tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  parent.append(made);
  return made;
}

const onScreen = ([x, y]) => [x, -y];
const heading = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const step = (from, angle, length) => [from[0] + length * Math.cos(angle), from[1] + length * Math.sin(angle)];
const middle = points => [0, 1].map(axis => points.reduce((sum, at) => sum + at[axis], 0) / points.length);

export class Drawing {
  constructor(parent, figure, picture, boxes) {
    this.at = Object.fromEntries(Object.entries(figure.points).map(([name, at]) => [name, onScreen(at)]));
    this.circles = Object.fromEntries(figure.circles.map(each => [each.name, {...each, centre: onScreen(each.centre)}]));
    this.em = figure.size / 15;
    const reach = Object.values(this.circles).filter(each => !each.arcs.length)
      .flatMap(({centre: [x, y], radius}) => [[x - radius, y - radius], [x + radius, y + radius]]);
    const bulges = Object.values(this.circles).flatMap(each => each.arcs.map(ends => this.arcMiddle(each.name + ends)));
    const spots = [...Object.values(this.at), ...reach, ...bulges];
    this.centre = middle(spots);
    const [xs, ys] = [0, 1].map(axis => spots.map(at => at[axis]));
    const [left, top] = [xs, ys].map(each => Math.min(...each) - 2.5 * this.em);
    const [width, height] = [xs, ys].map(each => Math.max(...each) - Math.min(...each) + 5 * this.em);
    this.svg = element(parent, "svg", {viewBox: [left, top, width, height].join(" "), role: "img"});
    if (picture) element(this.svg, "image", {href: picture.url, width: picture.width, height: picture.height});
    this.drawStrokes(figure);
    for (const [x, y, right, bottom] of boxes) element(this.svg, "rect", {x, y, width: right - x, height: bottom - y});
    this.lit = element(this.svg, "g", {});
    for (const [name, at] of Object.entries(this.at)) {
      const place = step(at, this.clearestWay(at, figure.segments), 0.9 * this.em);
      this.write(place, figure.names[name] ?? name, figure.unlabelled.includes(name) && picture ? "ours" : "");
    }
    for (const label of figure.labels) this.drawLabel(label);
  }

  // For a point's letter: the direction that is farthest from the strokes there, and among equals the most outward.
  clearestWay(at, segments) {
    const near = this.em / 4;
    const taken = [];
    for (const {ends} of segments) {
      const [a, b] = [...ends].map(name => this.at[name]);
      const aside = distance(a, at) * Math.abs(Math.sin(heading(a, at) - heading(a, b)));
      if (aside > near || Math.max(distance(a, at), distance(b, at)) > distance(a, b) + near) continue;
      taken.push(...[a, b].filter(end => distance(end, at) > near).map(end => heading(at, end)));
    }
    for (const {centre, radius} of Object.values(this.circles)) {
      if (Math.abs(distance(centre, at) - radius) < near) taken.push(...[1, -1].map(sign => heading(centre, at) + sign * TURN / 4));
    }
    const outwards = heading(this.centre, at);
    const crowding = way => Math.max(-1, ...taken.map(other => Math.cos(way - other))) - OUTWARD_BIAS * Math.cos(way - outwards);
    const ways = Array.from({length: LETTER_WAYS}, (_, n) => outwards + n * TURN / LETTER_WAYS);
    return ways.sort((p, q) => crowding(p) - crowding(q))[0];
  }

  drawStrokes(figure) {
    const path = (d, dashed) => element(this.svg, "path", {d, class: dashed ? "dashed" : ""});
    for (const {edges, holes} of figure.regions ?? []) {
      element(this.svg, "path", {d: [edges, ...holes].map(walk => this.outline(walk)).join(" "), class: "shaded"});
    }
    for (const {ends, dashed} of figure.segments) path(this.segment(ends), dashed);
    for (const {name, arcs, dashed} of figure.circles) {
      for (const edge of arcs.length ? arcs.map(ends => name + ends) : [name]) path(this.outline([edge]), dashed);
    }
    for (const {kind, points} of figure.marks) {
      if (kind !== "right") continue;
      const [vertex, side] = [this.at[points[1]], 0.7 * this.em];
      const [first, second] = [0, 2].map(end => heading(vertex, this.at[points[end]]));
      path(`M${step(vertex, first, side)} L${step(step(vertex, first, side), second, side)} L${step(vertex, second, side)}`);
    }
  }

  drawLabel({kind, points, text}) {
    if (kind === "segment") {
      const [a, b] = [...points].map(name => this.at[name]);
      const sides = [1, -1].map(sign => step(middle([a, b]), heading(a, b) + sign * TURN / 4, 0.9 * this.em));
      this.write(sides.sort((p, q) => distance(q, this.centre) - distance(p, this.centre))[0], text);
    } else if (kind === "angle") {
      element(this.svg, "path", {d: this.angle(points)});
      const arms = [0, 2].map(end => step([0, 0], heading(this.at[points[1]], this.at[points[end]]), 1));
      this.write(step(this.at[points[1]], heading([0, 0], middle(arms)), 2.2 * this.em), text);
    } else {
      this.write(kind === "arc" ? this.arcMiddle(points) : middle([...points].map(name => this.at[name] ?? this.centre)), text);
    }
  }

  write([x, y], text, kind = "") {
    element(this.svg, "text", {x, y, class: kind, "font-size": this.em, "stroke-width": this.em / 4}, text);
  }

  segment([a, b]) {
    return `M${this.at[a]} L${this.at[b]}`;
  }

  angle([a, vertex, b]) {
    const [first, second] = [a, b].map(name => heading(this.at[vertex], this.at[name]));
    const ends = [first, second].map(angle => step(this.at[vertex], angle, this.em));
    return `M${ends[0]} A${this.em},${this.em} 0 0 ${+(Math.sin(second - first) > 0)} ${ends[1]}`;
  }

  // Of the arc OAB, which runs counter-clockwise, and so towards smaller angles on the screen.
  sweep([name, a, b]) {
    const {centre} = this.circles[name];
    return (heading(centre, this.at[a]) - heading(centre, this.at[b]) + TURN) % TURN || TURN;
  }

  arcMiddle(arc) {
    const {centre, radius} = this.circles[arc[0]];
    return step(centre, heading(centre, this.at[arc[1]]) - this.sweep(arc) / 2, radius);
  }

  // Edges are segments (AB), arcs (OAB, walked either way) or one whole circle (O).
  outline(edges) {
    if (edges[0].length === 1) {
      const {centre: [x, y], radius: r} = this.circles[edges[0]];
      return `M${x - r},${y} a${r},${r} 0 0 0 ${2 * r},0 a${r},${r} 0 0 0 ${-2 * r},0`;
    }
    const last = edges.at(-1);
    let here = last.length === 2 ? last[1] : edges[0].at(-2);
    let path = `M${this.at[here]}`;
    for (const edge of edges) {
      const isForwards = edge.at(-2) === here;
      here = edge.at(isForwards ? -1 : -2);
      const bend = edge.length === 3 && `A${this.circles[edge[0]].radius},${this.circles[edge[0]].radius} 0 0 ${+!isForwards}`;
      path += bend ? ` ${bend} ${this.arcMiddle(edge)} ${bend} ${this.at[here]}` : ` L${this.at[here]}`;
    }
    return path;
  }

  highlight(parts) {
    this.lit.replaceChildren();
    if (!parts) return;
    const has = run => [...run].every(name => name in this.at);
    const paths = [
      ...parts.segments.filter(has).map(ends => this.segment(ends)),
      ...parts.angles.filter(has).map(angle => this.angle(angle)),
      ...parts.arcs.filter(arc => arc[0] in this.circles && has(arc.slice(1))).map(arc => this.outline([arc])),
      ...parts.points.filter(has).map(name => this.segment(name + name)),
    ];
    for (const d of paths) element(this.lit, "path", {d, class: "lit"});
  }
}
