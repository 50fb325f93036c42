import { type PointerEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { UsageRow } from "../api/api.gen";
import { formatDay, formatMeasure, type Measure, measures } from "./figures";

/** A bar for each day. The line above it tells of the day that is pointed at, or else of the highest. */
export function DayChart({ days, measure, columns }: { days: UsageRow[]; measure: Measure; columns: Measure[] }) {
  const { t } = useTranslation();
  const [pointed, setPointed] = useState<string>();
  const { of, format } = measures[measure];
  const highest = days.reduce((best, day) => (of(day) >= of(best) ? day : best));
  const told = days.find(({ name }) => name === pointed) ?? highest;
  const marked = [...new Set([days[0], days.length > 2 ? days[days.length >> 1] : undefined, days.at(-1)])];

  function point(event: PointerEvent) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    setPointed(days[Math.floor(((event.clientX - left) / width) * days.length)]?.name);
  }
  return (
    <div className="text-muted text-xs tabular-nums">
      <p className="mb-2 flex gap-x-3 overflow-hidden whitespace-nowrap">
        <span className="font-medium text-ink">{formatDay(told.name)}</span>
        {columns.map((column) => (
          <span key={column}>
            {t(`usage.${column}`)} {formatMeasure(column, told)}
          </span>
        ))}
      </p>
      <svg
        role="img"
        aria-label={t("usage.chart", {
          measure: t(`usage.${measure}`),
          most: format(of(highest)),
          day: formatDay(highest.name),
        })}
        viewBox={`0 0 ${days.length} 100`}
        preserveAspectRatio="none"
        className="h-40 w-full touch-pan-y border-line-strong border-b"
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
      >
        <path
          d={`M0 .5H${days.length}M0 50H${days.length}`}
          className="stroke-line"
          vectorEffect="non-scaling-stroke"
        />
        {days.map((day, at) => {
          const height = Math.max((100 * of(day)) / of(highest), 1.5);
          const look = day === told ? "fill-accent" : "fill-accent/65";
          return (
            of(day) > 0 && (
              <rect key={day.name} x={at + 0.12} width={0.76} y={100 - height} height={height} className={look} />
            )
          );
        })}
      </svg>
      <p className="mt-1 flex justify-between" aria-hidden>
        {marked.map((day) => day && <span key={day.name}>{formatDay(day.name)}</span>)}
      </p>
    </div>
  );
}
