import { createShikiPrimitive, type ShikiPrimitive } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { EncodedTokenMetadata, INITIAL, type StateStack } from "shiki/textmate";
import { MAX_HIGHLIGHTED_LINE_LENGTH } from "../limits";
import { GRAMMARS } from "./grammars";
import type { Language } from "./languages";

/** The stretches of one line: where each ends, and its class in the style sheet ("" for none). */
export type Spans = readonly (readonly [end: number, kind: string])[];

/** More lines of a block. Its grammar state is kept for the next request unless this is the `last`. */
export type Request = { block: number; language: Language; lines: string[]; last: boolean };

const SCOPES = {
  "": [
    "keyword.operator",
    "meta.template.expression",
    "meta.embedded",
    "variable.parameter",
    "storage.modifier.import",
    "storage.modifier.package",
  ],
  comment: ["comment", "punctuation.definition.comment", "markup.quote"],
  keyword: [
    "keyword",
    "storage",
    "variable.language",
    "keyword.operator.expression",
    "keyword.operator.new",
    "keyword.operator.word",
    "keyword.operator.logical.python",
    "markup.heading",
  ],
  string: ["string", "markup.inline.raw"],
  constant: ["constant", "support.constant", "keyword.other.unit", "entity.other.attribute-name"],
  function: [
    "entity.name.function",
    "support.function",
    "meta.function-call.generic",
    "entity.name.command",
    "entity.name.tag",
    "support.type.property-name",
    "meta.diff.range",
  ],
  type: ["entity.name.type", "entity.name.class", "entity.other.inherited-class", "support.type", "support.class"],
  inserted: ["markup.inserted"],
  deleted: ["markup.deleted"],
};
const LINE_TIME_LIMIT_MS = 2000;

// A theme speaks only in colours, so each kind gets a made-up one; the real ones are in CSS and follow light and dark.
const colourOf = (index: number) => `#${String(index).padStart(6, "0")}`;
const KINDS = new Map(Object.keys(SCOPES).map((kind, index) => [colourOf(index), kind]));
const theme = {
  name: "kinds",
  fg: colourOf(0),
  bg: colourOf(0),
  settings: Object.values(SCOPES).map((scope, index) => ({ scope, settings: { foreground: colourOf(index) } })),
};

const shiki: ShikiPrimitive = createShikiPrimitive({
  engine: createJavaScriptRegexEngine({ forgiving: true }),
  themes: [theme],
  langs: [],
});
const loaded = new Set<Language>();
const states = new Map<number, StateStack>();

export async function tokenize({ block, language, lines, last }: Request): Promise<Spans[]> {
  let state = states.get(block) ?? INITIAL;
  states.delete(block);
  if (lines.length === 0) return [];
  if (!loaded.has(language)) await shiki.loadLanguage(GRAMMARS[language]);
  loaded.add(language);
  const grammar = shiki.getLanguage(language);
  const { colorMap } = shiki.setTheme(theme.name);

  const result = lines.map((line): Spans => {
    if (line.length > MAX_HIGHLIGHTED_LINE_LENGTH) return [];
    const { tokens, ruleStack, stoppedEarly } = grammar.tokenizeLine2(line, state, LINE_TIME_LIMIT_MS);
    if (stoppedEarly) return [];
    state = ruleStack;
    return toSpans(line, tokens, colorMap);
  });
  if (!last) states.set(block, state);
  return result;
}

/** `tokens` alternates a start and its packed style. Neighbours that would look the same are merged, for fewer elements. */
function toSpans(line: string, tokens: Uint32Array, colours: string[]): Spans {
  const spans: [number, string][] = [];
  for (let index = 0; index < tokens.length; index += 2) {
    const end = tokens[index + 2] ?? line.length;
    const kind = KINDS.get(colours[EncodedTokenMetadata.getForeground(tokens[index + 1] ?? 0)] ?? "") ?? "";
    const previous = spans.at(-1);
    if (previous && (previous[1] === kind || !line.slice(previous[0], end).trim())) previous[0] = end;
    else spans.push([end, kind]);
  }
  return spans;
}
