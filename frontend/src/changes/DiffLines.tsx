// biome-ignore-all lint/suspicious/noArrayIndexKey: a patch never changes, so a position is an identity

import { memo, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { Diff } from "../api/api.gen";
import { plainly } from "../approvals/plainly";
import { Line } from "../markdown/code/CodeBlock";
import "../markdown/code/code.css";
import { useHighlights } from "../markdown/code/useHighlights";
import type { Code } from "../markdown/parse/blocks";
import { type PatchLine, parsePatch } from "./patch";

/** Lines that are drawn, and coloured, together. */
const chunk = 12;
/** A shorter patch is all in the page, so that it can be selected and read aloud. */
const mostDrawn = 300;

export interface Picking {
  /** The first and last of the picked lines, by position. */
  range?: readonly [number, number];
  pick(at: number, extend: boolean): void;
}

interface Props {
  path: string;
  lines: PatchLine[];
  picking?: Picking;
  className: string;
}

/** A highlighted patch of any length. Only what shows is drawn. */
export function DiffLines({ path, lines, picking, className }: Props) {
  const chunks = useMemo(
    () => Array.from({ length: Math.ceil(lines.length / chunk) }, (_, i) => lines.slice(i * chunk, (i + 1) * chunk)),
    [lines],
  );
  const language = path.split(/[./]/).at(-1) ?? "";
  const draw = (some: PatchLine[], i: number) => (
    <Chunk key={i} lines={some} first={i * chunk} language={language} picking={picking} />
  );
  return (
    <section
      data-diff
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls from the keyboard
      tabIndex={0}
      aria-label={path}
      className={`md-colours overflow-y-auto bg-page font-mono text-ink text-xs/5 [overflow-anchor:none] [tab-size:4] ${className}`}
    >
      {lines.length > mostDrawn ? (
        <Virtualizer data={chunks} itemSize={chunk * 20}>
          {draw}
        </Virtualizer>
      ) : (
        chunks.map(draw)
      )}
    </section>
  );
}

const tints = { "+": "bg-added", "-": "bg-danger-soft", " ": "", "@": "bg-panel text-muted" };
const gutter = "w-14 shrink-0 select-none self-stretch whitespace-pre pr-1.5 text-right text-muted";

const Chunk = memo(function Chunk({
  lines,
  first,
  language,
  picking,
}: {
  lines: PatchLine[];
  first: number;
  language: string;
  picking?: Picking;
}) {
  const { t } = useTranslation();
  const texts = useMemo(() => lines.map(({ sign, text }) => (sign === "@" ? "" : plainly(text))), [lines]);
  const code = useMemo(
    (): Code => ({ kind: "code", language, lines: [texts], fence: "", indent: 0, blanks: 0, closed: true }),
    [language, texts],
  );
  const highlights = useHighlights(code)[0];
  const [from = -1, to = -1] = picking?.range ?? [];
  return (
    <div>
      {lines.map(({ sign, text, number }, i) => {
        const picked = first + i >= from && first + i <= to;
        const mark = sign === "@" ? "" : `${number} ${sign}`;
        return (
          <div key={i} className={`flex ${picked ? "bg-accent-soft" : tints[sign]}`}>
            {picking && mark ? (
              <button
                type="button"
                aria-label={t("changes.line", { mark })}
                aria-pressed={picked}
                className={`${gutter} flex justify-end hover:text-accent`}
                onClick={(event) => picking.pick(first + i, event.shiftKey)}
              >
                {mark}
              </button>
            ) : (
              <span className={gutter}>{mark}</span>
            )}
            <span className="min-w-0 flex-1 whitespace-pre-wrap break-all">
              {sign === "@" ? text : <Line text={texts[i] ?? ""} highlight={highlights?.[i]} />}
            </span>
          </div>
        );
      })}
    </div>
  );
});

/** A file's name, and how much it changed. */
export function DiffTitle({ diff: { path, added, removed, created, deleted, binary } }: { diff: Diff }) {
  const { t } = useTranslation();
  const note = created ? "created" : deleted ? "deleted" : binary && "binary";
  return (
    <>
      <span className="wrap-anywhere min-w-0 flex-1 font-mono text-xs">{plainly(path)}</span>
      {note && <span className="shrink-0 text-muted text-xs">{t(`changes.${note}`)}</span>}
      {added > 0 && <span className="shrink-0 text-success text-xs">{`+${added}`}</span>}
      {removed > 0 && <span className="shrink-0 text-danger text-xs">{`−${removed}`}</span>}
    </>
  );
}

/** The change that a call makes to one file. */
export function FileDiff({ diff }: { diff: Diff }) {
  const lines = useMemo(() => parsePatch(diff.patch ?? ""), [diff.patch]);
  return (
    <div className="overflow-hidden rounded-lg border">
      <div className="flex items-center gap-2 bg-panel px-2.5 py-1 text-ink">
        <DiffTitle diff={diff} />
      </div>
      {lines.length > 0 && (
        <DiffLines path={diff.path} lines={lines} className={lines.length > mostDrawn ? "h-72" : "max-h-72"} />
      )}
    </div>
  );
}
