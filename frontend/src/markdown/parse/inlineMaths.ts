export type Formula = { type: "maths"; raw: string; tex: string; display: boolean };

// The "$" rule is Pandoc's (no space inside either end, no digit after), and no letter after either.
const FORMULA =
  /\$\$((?:\\[\s\S]|[^\\$`])+)\$\$|\\\[([^`]+?)\\\]|\\\(([^`]+?)\\\)|\$(?!\$)((?:\\.|[^\\$`\n])+)\$(?![\dA-Za-z{])/y;
const CJK = /[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const MATHS_SIGN = /[\\^_=+<>]/;

/** The formula that starts at `index`, if the marks there are maths and not prices, variables or escaped brackets. */
export function formulaAt(text: string, index: number): Formula | undefined {
  FORMULA.lastIndex = index;
  const [raw, doubled, bracketed, parenthesised, single] = FORMULA.exec(text) ?? [];
  const tex = doubled ?? bracketed ?? parenthesised ?? single;
  if (!raw || !tex?.trim()) return undefined;
  if (single !== undefined && !isSingleDollarMaths(single)) return undefined;
  if (doubled !== undefined && isProse(doubled)) return undefined;
  if (bracketed !== undefined && !MATHS_SIGN.test(bracketed)) return undefined;
  return { type: "maths", raw, tex, display: doubled !== undefined || bracketed !== undefined };
}

function isSingleDollarMaths(tex: string): boolean {
  if (isProse(tex)) return false;
  // Models also write "$ x^2 $", which prices never look like.
  if (/^\s|\s$/.test(tex)) return /^\s.*\s$/.test(tex) && /\\[a-z]|[\^_=]/i.test(tex) && !/^\s+[\d.,]+\s+\w/.test(tex);
  // What lies between two variables or prices: "$A/$(b)", "$5-$…", "$1","$@".
  return !/^[,;)\]"]|(?:^|[^\\^_])[-/:,;="(]$|\]\(/.test(tex) && !/^[\d.,]+\*\*|^\w+ [A-Za-z]{2,} /.test(tex);
}

function isProse(tex: string): boolean {
  if (/\\[a-z]/i.test(tex)) return false;
  return CJK.test(tex) ? /[，。、；]/.test(tex) || !/[\^_=]/.test(tex) : /[a-z]{3} [a-z]{3}/i.test(tex);
}

/** Blanks out formulas, keeping every position, so that their "*" and "_" cannot close emphasis. */
export function maskFormulas(masked: string, source: string): string {
  let result = "";
  let end = 0;
  for (const { 0: mark, index } of source.matchAll(/`+[^`]*`+|\\.|\$/g)) {
    const formula = index >= end && !mark.startsWith("`") && formulaAt(source, index);
    if (!formula) continue;
    result += `${masked.slice(end, index)}[${"a".repeat(formula.raw.length - 2)}]`;
    end = index + formula.raw.length;
  }
  return result + masked.slice(end);
}
