// Past any of these, text is still shown whole, only with less formatting.

/** Characters parsed as one run of inline text. Inline parsing is quadratic at worst, so longer paragraphs are cut. */
export const MAX_RUN = 4000;
/** Emphasis, bracket, code and maths marks and line breaks in one run. */
export const MAX_MARKS = 1500;
/** Open blocks inside one another. A list level counts twice: the list and its item. */
export const MAX_DEPTH = 24;
/** Characters in one line of prose. */
export const MAX_LINE = 20_000;
/** Lines, blocks, table cells and marks in one message. */
export const MAX_NODES = 50_000;
export const MAX_COLUMNS = 64;
export const MAX_DEFINITIONS = 1000;
export const MAX_HIGHLIGHTED_LINES = 5000;
export const MAX_HIGHLIGHTED_LINE_LENGTH = 1000;
/** Characters of typeset markup for one formula, which macros can blow up. */
export const MAX_FORMULA_MARKUP = 300_000;
/** Characters and marks read in one render. A longer message fills in over the next few. */
export const MAX_STEP = 12_000;
export const MAX_STEP_MARKS = 2000;
