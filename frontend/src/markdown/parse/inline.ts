import { Lexer, type Links, Marked, type MarkedToken, type Token, Tokenizer } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import { MAX_RUN } from "../limits";
import { type Formula, formulaAt, maskFormulas } from "./inlineMaths";
import { isTooDense } from "./marks";

export type Inline = MarkedToken | Formula;

// Chinese has no spaces to end an address, so it ends at full-width punctuation, or at Han text that follows the host.
const WIDE_PUNCTUATION = /[\u3000-\u3004\u3008-\u303f\uff00-\uff65‘’“”…—]/;
const HOST_BEFORE_HAN = /^(?:\w+:\/\/)?[\w:-]+(?:\.[\w:-]+)+(?=[\u2e80-\u9fff])/;

function addressLength(address: string): number {
  return HOST_BEFORE_HAN.exec(address)?.[0].length ?? address.search(WIDE_PUNCTUATION);
}

const { defaults } = new Marked({ gfm: true, breaks: true }, cjkFriendly(), {
  extensions: [
    {
      // Ends a stretch of text before a "www." that follows Chinese, where marked wants a space.
      name: "address",
      level: "inline",
      start: (source) => {
        const index = source.search(/[\u2e80-\uffef]www\./);
        return index < 0 ? undefined : index + 1;
      },
      tokenizer: () => undefined,
    },
    {
      name: "maths",
      level: "inline",
      start: (source) => source.indexOf("$"),
      tokenizer(source, tokens) {
        if (source[0] !== "$" && source[0] !== "\\") return undefined;
        // "US$5" and "5$" are prices, whatever follows.
        if (/^\$(?!\$)/.test(source) && /(?:\d|[A-Z]{2})$/.test(tokens.at(-1)?.raw.slice(-2) ?? "")) {
          if (!/^\$[\\^_]/.test(source)) return undefined;
        }
        const formula = formulaAt(source, 0);
        // Left to Markdown, an unfinished "\(" would lose its backslash.
        return formula ?? (/^\\\((?![^`]*\\\))/.test(source) ? { type: "text", raw: "\\(", text: "\\(" } : undefined);
      },
    },
  ],
  hooks: { emStrongMask: (masked): string => maskFormulas(masked, lexer.source) },
  tokenizer: {
    // Tags are text, so none may change how the text around it is read.
    tag(source) {
      const raw = /^<br ?\/?>/i.exec(source)?.[0];
      return raw ? { type: "html", raw, text: raw, block: false, inLink: false, inRawBlock: false } : undefined;
    },
    url(source) {
      const link = Tokenizer.prototype.url.call(this, source);
      const end = link ? addressLength(link.raw) : -1;
      return end < 0 ? link : Tokenizer.prototype.url.call(this, source.slice(0, end));
    },
    // One tilde is far more often "about" or a range, as in "3~5 天，7~9 天". False hands two on to the usual rule.
    del: (source) => (source.startsWith("~~") ? false : undefined),
  },
});

/** marked masks escapes before its hook sees the text, and "\(" looks like one, so the hook needs the source too. */
class MathsLexer extends Lexer {
  source = "";

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    this.source = source;
    return super.inlineTokens(source, tokens);
  }
}

const lexer: MathsLexer = new MathsLexer(defaults);

/** The tokens of one run of text, or undefined if it is past a limit and must be shown as it is. */
export function parseInline(text: string, definitions: Links): Inline[] | undefined {
  if (text.length > MAX_RUN || isTooDense(text)) return undefined;
  lexer.tokens.links = definitions;
  return lexer.inlineTokens(text) as Inline[];
}
