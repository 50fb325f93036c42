import { Check } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { CodeBlock } from "./code/CodeBlock";
import { Diagram } from "./diagram/Diagram";
import { each } from "./Each";
import { useHost } from "./host";
import { Inline } from "./Inline";
import { Formula } from "./maths/Formula";
import { PlainText } from "./PlainText";
import type { Block, Code, Item, List, Maths } from "./parse/blocks";
import { sizeOf } from "./parse/sequence";
import { TableBlock } from "./TableBlock";

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"] as const;

export const Blocks = each(BlockView);

const Runs = each(({ value }: { value: string }) => (
  <span className="md-run">
    <Inline text={value} />
  </span>
));

function BlockView({ value: block }: { value: Block }): ReactNode {
  switch (block.kind) {
    case "paragraph":
      return (
        <p>
          {block.runs.length > 0 && <Runs of={block.runs} />}
          <Inline text={block.text} />
        </p>
      );
    case "heading": {
      const Heading = HEADINGS[block.level - 1] ?? "h6";
      return (
        block.text && (
          <Heading>
            <Inline text={block.text} />
          </Heading>
        )
      );
    }
    case "quote":
      return (
        <blockquote>
          <Blocks of={block.children} />
        </blockquote>
      );
    case "list":
      return <ListBlock list={block} />;
    case "item":
      return <ListItem item={block} />;
    case "code":
      return <Fence code={block} />;
    case "maths":
      return <MathsBlock maths={block} />;
    case "table":
      return <TableBlock table={block} />;
    case "rule":
      return <hr />;
    case "plain":
      return (
        <p>
          <PlainText text={block.text} />
        </p>
      );
  }
}

function ListBlock({ list }: { list: List }): ReactNode {
  const items = <Blocks of={list.children} />;
  if (list.start === undefined) return <ul>{items}</ul>;
  const digits = String(list.start + sizeOf(list.children) - 1).length;
  const roomForNumbers: CSSProperties | undefined =
    digits > 2 ? { paddingInlineStart: `${digits + 1.5}ch` } : undefined;
  return (
    <ol start={list.start} style={roomForNumbers}>
      {items}
    </ol>
  );
}

function ListItem({ item }: { item: Item }): ReactNode {
  return (
    <li className={item.checked === undefined ? undefined : "md-task"}>
      {item.checked !== undefined && <TaskMark checked={item.checked} />}
      <Blocks of={item.children} />
    </li>
  );
}

function TaskMark({ checked }: { checked: boolean }): ReactNode {
  const { labels } = useHost();
  return (
    <span className="md-check" role="img" aria-label={checked ? labels.done : labels.notDone} data-checked={checked}>
      {checked && <Check strokeWidth={3.5} />}
    </span>
  );
}

function Fence({ code }: { code: Code }): ReactNode {
  const language = code.closed ? code.language.toLowerCase() : undefined;
  if (language === "mermaid") return <Diagram code={code} />;
  if (language !== "math") return <CodeBlock code={code} />;
  const tex = code.lines.flat().join("\n");
  return (
    <div>
      <Formula tex={tex} source={tex} display />
    </div>
  );
}

function MathsBlock({ maths: { source, closed } }: { maths: Maths }): ReactNode {
  if (!closed) return <p className="md-unfinished">{source}</p>;
  return (
    <div>
      <Formula tex={source.slice(2, -2)} source={source} display />
    </div>
  );
}
