// One problem's card: its answer, figure, solution and corrections. Text from the server is only ever set as text.

import {Drawing} from "./figure.js";
import {say, translate} from "./words.js";

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text, className}));
}

export class Result {
  // `ask(card, asked)` sends `asked` for this card, and shows the reply in it.
  constructor(number, text, isOneOfMany, ask) {
    this.card = document.querySelector("#result").content.firstElementChild.cloneNode(true);
    this.asked = {number, text, corrections: [], cdl: null};
    this.isOneOfMany = isOneOfMany;
    this.find(".question").onsubmit = event => { event.preventDefault(); ask(this, this.withCorrections()); };
    this.find(".cdl").onsubmit = event => {
      event.preventDefault();
      ask(this, {...this.asked, cdl: Object.fromEntries(new FormData(event.target))});
    };
  }

  find(selector) {
    return this.card.querySelector(selector);
  }

  edited() {
    return [...this.card.querySelectorAll("input, textarea")].filter(box => box.value !== box.defaultValue);
  }

  withCorrections() {
    const facts = this.edited().filter(box => box.tagName === "INPUT");
    const question = this.edited().find(box => box.name === "question");
    const corrections = [...this.asked.corrections, ...facts.map(box => ({replaces: box.name, words: box.value}))];
    return {...this.asked, corrections, text: question?.value ?? this.asked.text, cdl: question || facts.length ? null : this.asked.cdl};
  }

  tell(message) {
    Object.assign(this.find(".message"), {textContent: message, hidden: !message});
  }

  // With `keepsTyping`, what was half typed into the boxes stays there.
  show(view, keepsTyping = false) {
    const typed = keepsTyping ? this.edited().map(box => [box.name, box.value]) : [];
    translate(this.card);
    Object.assign(this.find(".number"), {textContent: say("number", {number: view.number}), hidden: !this.isOneOfMany});
    this.tell(view.error ?? "");
    this.find(".details").hidden = Boolean(view.error);
    if (view.error) return;
    this.showAnswers(view);
    this.showWorking(view);
    this.showReading(view);
    for (const box of this.card.querySelectorAll("input, textarea")) box.value = new Map(typed).get(box.name) ?? box.defaultValue;
  }

  showAnswers({answers, doubts}) {
    const parent = this.find(".answers");
    parent.replaceChildren();
    for (const {part, status, headline, confidence} of answers) {
      const box = add(parent, "div", "", status);
      add(box, "strong", part ? `(${part}) ${headline}` : headline);
      if (confidence !== null) add(box, "small", say("confidence", {percent: Math.min(99, Math.round(100 * confidence))}));
    }
    for (const doubt of doubts) add(parent, "p", `⚠ ${doubt}`);
  }

  showWorking({figure, picture, boxes, lines}) {
    const [frame, list] = [this.find("figure"), this.find(".lines")];
    frame.replaceChildren();
    list.replaceChildren();
    frame.hidden = !figure;
    list.parentElement.hidden = !lines.length;
    const drawing = figure && new Drawing(frame, figure, picture, boxes);
    for (const {text, parts} of lines) {
      const line = add(list, parts && drawing ? "button" : "p", text);
      if (line.tagName !== "BUTTON") continue;
      line.onclick = () => {
        const isChosen = line.ariaPressed !== "true";
        for (const other of list.querySelectorAll("button")) other.ariaPressed = String(isChosen && other === line);
        drawing.highlight(isChosen && parts);
      };
    }
  }

  showReading({text, pieces, facts, cdl, json, ggb}) {
    const marked = this.find(".marked");
    marked.replaceChildren();
    marked.hidden = !pieces.some(piece => piece.unread);
    for (const piece of pieces) add(marked, piece.unread ? "mark" : "span", piece.text);
    for (const [name, content] of Object.entries({...cdl, question: text})) this.find(`[name=${name}]`).defaultValue = content;
    const parent = this.find(".facts");
    parent.replaceChildren();
    for (const {key, words, origin, doubt} of [...facts, {key: "", words: "", origin: "new"}]) {
      const label = add(parent, "label", "", doubt ? "doubt" : "");
      add(label, "small", say(`from_${origin}`));
      Object.assign(add(label, "input"), {type: "text", name: key, defaultValue: words});
    }
    this.find(".json").href = `data:application/json;charset=utf-8,${encodeURIComponent(json)}`;
    Object.assign(this.find(".ggb"), {href: `data:application/octet-stream;base64,${ggb}`, hidden: !ggb});
  }
}
