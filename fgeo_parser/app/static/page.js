// Taking a problem, asking the server, and keeping only the newest reply.

import {Result} from "./result.js";
import {say, showLanguage, shownLanguage} from "./words.js";

const EXAMPLES = {
  example_screenshot: ["screenshot.png", ""],
  example_triangle: ["altitude.png", "In △ABC, DC = 9. Find AC."],
  example_tangent: ["tangent.png", "PA切⊙O于点A，求∠ACP的度数。"],
  example_story: [null, "A 25-foot ladder leans against a wall. Its foot is 7 feet from the wall. How high up the wall does it reach?"],
};

const find = selector => document.querySelector(selector);
let file = null;
let chosenLanguage = null;  // until the user chooses, each problem's own
let results = [];
let turn = 0;  // rises whenever what is on its way becomes stale
let isSolving = false;

function tell(message, className = "") {
  Object.assign(find("#message"), {textContent: message, hidden: !message, className});
  if (message) find("#output").scrollIntoView({block: "nearest"});
}

function clear() {
  turn += 1;
  isSolving = false;
  results = [];
  find("#results").replaceChildren();
  tell("");
}

async function post(asked) {
  const body = new FormData();
  body.set("asked", JSON.stringify({...asked, language: chosenLanguage, page_language: shownLanguage()}));
  if (file) body.set("diagram", file);
  const reply = await fetch("view", {method: "POST", body}).catch(() => null);
  const content = await reply?.json().catch(() => null);
  if (!reply?.ok) throw new Error(typeof content?.detail === "string" ? content.detail : say(reply ? "failed" : "gone"));
  return content;
}

async function solve() {
  clear();
  const [mine, text] = [turn, find("#text").value];
  isSolving = true;
  tell(say("solving"), "busy");
  try {
    const views = await post({text});
    if (mine !== turn) return;
    tell("");
    showLanguage(views.find(view => view.language)?.language ?? shownLanguage());
    results = views.map(view => new Result(view.number, text, views.length > 1, askAgain));
    results.forEach((result, place) => result.show(views[place]));
    find("#results").replaceChildren(...results.map(result => result.card));
    results[0].find(".answers").scrollIntoView({block: "nearest"});
  } catch (error) {
    if (mine === turn) tell(error.message);
  } finally {
    if (mine === turn) isSolving = false;
  }
}

async function askAgain(result, asked, keepsTyping = false) {
  const mine = result.request = {asked, keepsTyping};
  result.card.classList.add("busy");
  try {
    const [view] = await post(asked);
    if (mine !== result.request) return;
    result.asked = asked;
    result.show(view, keepsTyping);
  } catch (error) {
    if (mine !== result.request) return;
    result.tell(error.message);
  }
  result.request = null;
  result.card.classList.remove("busy");
  if (!keepsTyping) for (const part of [".message", ".answers"]) result.find(part).scrollIntoView({block: "nearest"});
}

function take(newFile) {
  clear();
  file = newFile;
  const preview = find("#preview");
  URL.revokeObjectURL(preview.src);
  preview.hidden = true;
  preview.onload = () => { preview.hidden = false; };
  if (file) preview.src = URL.createObjectURL(file);
  else preview.removeAttribute("src");
  find("#file-name").textContent = file?.name ?? "";
  find("#remove").hidden = !file;
}

function receive(files) {
  if (files.length > 1) tell(say("one_file"));
  else if (files.length) take(files[0]);
}

for (const input of [find("#file"), find("#camera")]) input.onchange = () => { receive([...input.files]); input.value = ""; };
document.ondragover = event => event.preventDefault();
document.ondrop = event => { event.preventDefault(); receive(event.dataTransfer.files); };
document.onpaste = event => {
  // A word processor puts a picture of the words on the clipboard beside them.
  const isTyping = event.target.matches?.("textarea, input[type=text]") && event.clipboardData.getData("text/plain");
  if (!isTyping) receive(event.clipboardData.files);
};
find("#remove").onclick = () => take(null);
find("#problem").onsubmit = event => { event.preventDefault(); solve(); };

for (const button of document.querySelectorAll("#languages button")) {
  button.onclick = () => {
    showLanguage(chosenLanguage = button.value);
    if (isSolving) solve();
    for (const result of results) askAgain(result, result.request?.asked ?? result.asked, result.request?.keepsTyping ?? true);
  };
}

for (const [code, [name, text]] of Object.entries(EXAMPLES)) {
  const button = find("#examples").appendChild(Object.assign(document.createElement("button"), {type: "button"}));
  button.dataset.words = code;
  button.onclick = async () => {
    take(name && new File([await (await fetch(`examples/${name}`)).blob()], name));
    find("#text").value = text;
    solve();
  };
}

showLanguage(navigator.language.startsWith("zh") ? "zh" : "en");
