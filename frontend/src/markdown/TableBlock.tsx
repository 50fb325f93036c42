// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a position is an identity

import { createContext, memo, type ReactNode, use } from "react";
import { each } from "./Each";
import { useHost } from "./host";
import { Inline } from "./Inline";
import type { Alignment, Row, Table } from "./parse/blocks";
import { Scroller } from "./Scroller";

const AlignContext = createContext<readonly Alignment[]>([]);

const Rows = each(({ value }: { value: Row }) => <Cells as="td" cells={value} />);

export function TableBlock({ table }: { table: Table }): ReactNode {
  return (
    <Scroller as="div" className="md-table" label={useHost().labels.table}>
      <AlignContext value={table.align}>
        <table>
          <thead>
            <Cells as="th" cells={table.head} />
          </thead>
          <tbody>
            <Rows of={table.rows} />
          </tbody>
        </table>
      </AlignContext>
    </Scroller>
  );
}

/** Short cells stay on one line, so that a narrow table scrolls where it would otherwise crush its columns. */
function wraps(text: string): boolean {
  return text.length > (/[\u2e80-\ud7af]/.test(text) ? 12 : 24);
}

const Cells = memo(function Cells({ as: Cell, cells }: { as: "th" | "td"; cells: Row }): ReactNode {
  const align = use(AlignContext);
  return (
    <tr>
      {cells.map((text, column) => (
        <Cell key={column} data-align={align[column]} className={wraps(text) ? "md-wide" : undefined}>
          <Inline text={text} inCell />
        </Cell>
      ))}
      {cells.length < align.length && <td colSpan={align.length - cells.length} />}
    </tr>
  );
});
