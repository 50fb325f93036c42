import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

interface Props {
  icon?: ReactNode;
  label(open: boolean): string;
  /** Colours the label, for something under way. */
  live?: boolean;
  /** Shows beside the label while it is closed. */
  aside?: ReactNode;
  /** Opens it, as when it has what was searched for. */
  reveal?: boolean;
  children: ReactNode;
}

/** One line that opens. */
export function Fold({ icon, label, live, aside, reveal, children }: Props) {
  const [open, setOpen] = useState(Boolean(reveal));
  useEffect(() => {
    if (reveal) setOpen(true);
  }, [reveal]);
  return (
    <div className="text-muted">
      <button
        type="button"
        data-fold
        aria-expanded={open}
        className="flex max-w-full items-center gap-2 rounded text-left hover:text-ink"
        onClick={() => setOpen(!open)}
      >
        <span className={`wrap-anywhere flex max-w-full shrink-0 items-center gap-1 ${live ? "text-accent" : ""}`}>
          <ChevronRight className={`-ml-1 ${open ? "rotate-90" : ""}`} />
          {label(open)}
          {icon}
        </span>
        {!open && aside}
      </button>
      {open && (
        <div className="mt-1.5 ml-[0.1875rem] border-l-2 pl-3 text-sm/relaxed [--ink:var(--muted)]">{children}</div>
      )}
    </div>
  );
}
