const TAB_STOP = 4;

/** What is left of a line as container marks are taken off it, with tabs measured as CommonMark does. */
export class Line {
  /** Columns of white space before `content`. */
  indent = 0;
  content = "";
  private space = "";
  private column = 0;

  constructor(text: string) {
    this.measure(text);
  }

  get blank(): boolean {
    return this.content === "";
  }

  get text(): string {
    return this.space + this.content;
  }

  /** Drops up to `columns` of indentation. What remains of a split tab becomes spaces. */
  dedent(columns: number): void {
    const taken = Math.min(columns, this.indent);
    const target = this.column + taken;
    let index = 0;
    while (this.column < target) this.column = advance(this.column, this.space[index++]);
    this.space = " ".repeat(this.column - target) + this.space.slice(index);
    this.column = target;
    this.indent -= taken;
  }

  /** Drops the indentation and a mark of `length` characters. */
  skipMark(length: number): void {
    this.column += this.indent + length;
    this.measure(this.content.slice(length));
  }

  private measure(text: string): void {
    let column = this.column;
    let index = 0;
    while (text[index] === " " || text[index] === "\t") column = advance(column, text[index++]);
    this.indent = column - this.column;
    this.space = text.slice(0, index);
    this.content = text.slice(index);
  }
}

function advance(column: number, character: string | undefined): number {
  return character === "\t" ? column + TAB_STOP - (column % TAB_STOP) : column + 1;
}
