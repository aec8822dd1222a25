// The page's own words, in the language that is shown.

const words = await (await fetch("words")).json();

export const shownLanguage = () => document.documentElement.lang;

export function say(code, values = {}) {
  return words[shownLanguage()][code].replace(/{(\w+)}/g, (_, name) => values[name]);
}

export function translate(root) {
  for (const each of root.querySelectorAll("[data-words]")) each.textContent = say(each.dataset.words);
  for (const each of root.querySelectorAll("[data-placeholder]")) each.placeholder = each.ariaLabel = say(each.dataset.placeholder);
}

export function showLanguage(language) {
  document.documentElement.lang = language;
  for (const button of document.querySelectorAll("#languages button")) button.ariaPressed = String(button.value === language);
  translate(document);
}
