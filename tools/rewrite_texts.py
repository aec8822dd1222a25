"""Rewrite problem texts with a language model: the paper's augmentation of the text parser's input.

    python tools/rewrite_texts.py --out rewrites.jsonl --url http://localhost:8000/v1 --model NAME
    python tools/rewrite_texts.py --out rewrites.jsonl --model FOLDER_OR_HUB_NAME

With --url, the model runs behind that OpenAI-compatible endpoint ($OPENAI_API_KEY is sent if set).
Without it, the model runs here. Run the same command again to resume.
"""

import argparse
import json
import os
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from tqdm import tqdm

from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.errors import InputError

FORMAT_VERSION = 1
PROMPTS = {
    "en": "Reword this geometry problem. Keep every point letter, number and formula exactly as it is. "
    "Do not solve it. Reply with the reworded problem only.\n\n{text}",
    "zh": "请换一种说法改写下面的几何题。所有字母、数字和算式保持不变。不要解题，只输出改写后的题目。\n\n{text}",
}
MAX_NEW_TOKENS = 256
ASKED_AGAIN = ("empty", "cut short")  # by the next run, since they say nothing of how the model rewrites
RETRIES, BACKOFF_SECONDS = 7, 1.0  # two minutes in all
BUSY_STATUSES = (408, 429, 500, 502, 503, 504, 529)
MAX_SHOWN_CHARACTERS = 500
TIMEOUT_SECONDS = 120


class Reply(NamedTuple):
    text: str
    is_cut: bool


Model = Callable[[str, int], Reply]  # from a prompt and a seed

_THINKING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*$", re.DOTALL)
_FENCE = re.compile(r"```\w*")
_TALK = r"sure|certainly|of course|okay|here(?: is|'s|’s)|rew(?:ord|rit)\w*|rephras\w*|好的|当然|以下是|改写|改述"
# An opening that speaks of the task, up to its colon or the end of its line; and an offer of more help.
_OPENING = re.compile(
    rf"^[*#\s]*(?:the )?(?:{_TALK})(?![a-z])(?:[^:：\n]*[:：]|[^\n0-9]*\n|[!！,，.。])[*\s]*", re.IGNORECASE
)
_CLOSING = re.compile(r"(?:let me know|i hope|hope th|feel free|would you like|note:|希望|如果你|如需).*", re.I | re.S)
_QUESTION = re.compile(
    r"[?？]|\( *\)|（ *）|\b(?:find|what|which|how|determine|calculate|compute|solve|prove)\b"
    r"|\b(?:show that|evaluate|work out)\b|求|计算|证明|多少|确定",
    re.IGNORECASE,
)

_ARTICLE = re.compile(r"(^|[.!?] )A (?!is |and |lies )(?=[a-z]{2})")
_MENTION = re.compile(
    r"(?P<points>(?<![A-Za-z])[A-Z]+(?![A-Za-z]))"
    r"|(?P<number>(?:[-+/^√] *)*\d+(?:\.\d+)?)"
    r"|(?P<variable>(?<![A-Za-z'’])[b-z](?![A-Za-z])|[α-ω])"
)


def mentions(text: str) -> tuple[set[str], Counter[tuple[str, str]]]:
    """The points and variables that a text names, and each number with the points named before it."""
    text = _ARTICLE.sub(r"\1a ", unicodedata.normalize("NFKC", text.replace("²", "^2")))
    text = re.sub(r"(?:sqrt|√)\(?", "√", text).replace("**", "^").replace("−", "-")
    text = re.sub(r"(?<![A-Za-z])pi(?![A-Za-z])", "π", text)
    letters: set[str] = set()
    numbers: Counter[tuple[str, str]] = Counter()
    owner = ""
    for match in _MENTION.finditer(text):
        if match["number"]:
            numbers[owner, match["number"].replace(" ", "")] += 1
        else:
            letters.add(match[0])
            owner = match["points"] or owner
    return letters, numbers


def bare_problem(reply: str) -> str:
    """The reply without its thinking, its chat and its quotation marks, on one line."""
    text = _FENCE.sub("", _THINKING.sub("", reply)).strip()
    while opening := _OPENING.match(text):
        text = text[opening.end() :]
    return " ".join(_CLOSING.sub("", text).split()).strip('"“”* ')


def reason_to_drop(original: str, rewrite: str, earlier: set[str]) -> str | None:
    """Why the rewrite is no use as a new text for the original's CDL, or None if it is."""
    if not rewrite:
        return "empty"
    if rewrite.replace(" ", "") in {text.replace(" ", "") for text in (original, *earlier)}:
        return "nothing new"
    (letters, numbers), (new_letters, new_numbers) = mentions(original), mentions(rewrite)
    if new_letters != letters:
        return "changes a point or variable"
    if new_numbers != numbers:
        return "changes a number"
    if _QUESTION.search(original) and not _QUESTION.search(rewrite):
        return "asks nothing"
    return None


def endpoint_model(url: str, name: str, temperature: float) -> Model:
    if not url.startswith(("http://", "https://")):
        raise InputError(f"--url must start with http:// or https://, got {url!r}.")
    url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    key = os.environ.get("OPENAI_API_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # A busy or unreachable server is tried again: after its Retry-After, or else after ever longer waits.
    retry = urllib3.Retry(
        RETRIES,
        redirect=False,
        allowed_methods=["POST"],
        status_forcelist=BUSY_STATUSES,
        backoff_factor=BACKOFF_SECONDS,
        raise_on_status=False,
    )
    proxy = None if proxy_bypass(urlsplit(url).netloc) else getproxies().get(urlsplit(url).scheme)
    pool = urllib3.ProxyManager(proxy) if proxy else urllib3.PoolManager()

    def reply(prompt: str, seed: int) -> Reply:
        messages = [{"role": "user", "content": prompt}]
        body = {"model": name, "messages": messages, "temperature": temperature, "seed": seed}
        try:
            response = pool.request("POST", url, json=body, headers=headers, retries=retry, timeout=TIMEOUT_SECONDS)
        except urllib3.exceptions.HTTPError as error:
            raise InputError(f"{url}: {getattr(error, 'reason', error)}. Run the command again to resume.") from error
        if response.status != HTTPStatus.OK:
            advice = "Run the command again later to resume." if response.status in BUSY_STATUSES else ""
            said = response.data.decode(errors="replace")[:MAX_SHOWN_CHARACTERS]
            raise InputError(f"{url} answered {response.status}: {said} {advice}")
        try:
            choice = response.json()["choices"][0]
            content = choice["message"].get("content") or ""
            parts = [content] if isinstance(content, str) else [p["text"] for p in content if p["type"] == "text"]
            return Reply("".join(parts), choice.get("finish_reason") in ("length", "content_filter"))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{url} did not answer with a chat completion.") from error

    return reply


def local_model(name: str, temperature: float) -> Model:
    import transformers

    config = transformers.AutoConfig.from_pretrained(name)
    seq2seq = config.is_encoder_decoder
    family = transformers.AutoModelForSeq2SeqLM if seq2seq else transformers.AutoModelForCausalLM
    model = family.from_pretrained(name, dtype="float32")
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    sampling = {"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}

    def reply(prompt: str, seed: int) -> Reply:
        transformers.set_seed(seed)
        if tokenizer.chat_template:
            chat = [{"role": "user", "content": prompt}]
            inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        else:
            inputs = tokenizer(prompt, return_tensors="pt")
        tokens = model.generate(**inputs, **sampling, max_new_tokens=MAX_NEW_TOKENS)[0]
        prompt_length = 0 if seq2seq else inputs["input_ids"].shape[1]
        written = tokens[prompt_length:]
        return Reply(tokenizer.decode(written, skip_special_tokens=True), len(written) >= MAX_NEW_TOKENS)

    return reply


def finished_rows(path: Path) -> list[dict]:
    """The rows of an earlier run. A last line that was cut off as it was written is removed."""
    if not path.exists():
        return []
    content = path.read_bytes()
    *lines, tail = content.split(b"\n")
    try:
        rows = [json.loads(line) for line in lines if line.strip()]
        ours = all({"id", "language", "attempt"} <= row.keys() for row in rows)
    except (ValueError, AttributeError):
        ours = False
    opening = b'{"format_version"'
    if not ours or not tail.startswith(opening[: len(tail)]):
        raise InputError(f"{path} is not an output of this tool. Choose another --out.")
    os.truncate(path, len(content) - len(tail))
    return rows


def rewrite_all(texts: dict[int, str], language: str, attempts: int, model: Model, out: Path) -> Counter[str]:
    """Append a row to `out` for each attempt that it lacks, and count the outcomes."""
    done = set()
    kept = defaultdict(set)
    for row in finished_rows(out):
        if row["language"] == language and row.get("dropped") not in ASKED_AGAIN:
            done.add((row["id"], row["attempt"]))
            if "text" in row:
                kept[row["id"]].add(row["text"])
    todo = [(key, attempt) for key in texts for attempt in range(attempts) if (key, attempt) not in done]
    outcomes: Counter[str] = Counter()
    with out.open("a", encoding="utf-8") as file:
        for key, attempt in tqdm(todo, unit="text", disable=None):
            reply = model(PROMPTS[language].format(text=texts[key]), attempt)
            rewrite = bare_problem(reply.text)
            row = {"format_version": FORMAT_VERSION, "id": key, "language": language, "attempt": attempt}
            if reason := "cut short" if reply.is_cut else reason_to_drop(texts[key], rewrite, kept[key]):
                row |= {"dropped": reason, "reply": rewrite}
            else:
                row["text"] = rewrite
                kept[key].add(rewrite)
            outcomes[reason or "kept"] += 1
            print(json.dumps(row, ensure_ascii=False), file=file, flush=True)
    return outcomes


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="the JSONL file to write or to continue")
    parser.add_argument("--model", required=True, help="the endpoint's model, or a Hugging Face model")
    parser.add_argument("--url", help="the endpoint's base address, usually ending in /v1")
    parser.add_argument("--data", type=Path, help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--split", default="train")
    parser.add_argument("--wording", choices=["templated", "printed"], default="templated")
    parser.add_argument("--language", choices=list(PROMPTS), default="en")
    parser.add_argument("--attempts", type=int, default=2, help="rewrites to ask for per problem (default: 2)")
    parser.add_argument("--temperature", type=float, default=0.7)
    parser.add_argument("--limit", type=int, help="only the first so many problems")
    args = parser.parse_args(argv)
    try:
        key = (args.wording, args.language)
        records = [record for record in Dataset(args.data).records(args.split) if record.texts.get(key)]
        texts = {record.id: record.texts[key] for record in records[: args.limit]}
        if args.url:
            model = endpoint_model(args.url, args.model, args.temperature)
        else:
            model = local_model(args.model, args.temperature)
        outcomes = rewrite_all(texts, args.language, args.attempts, model, args.out)
    except (InputError, OSError) as error:
        sys.exit(f"error: {' '.join(str(error).split())}")
    print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()) or "Nothing left to do.")


if __name__ == "__main__":
    main()
