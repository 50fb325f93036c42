import type { ReactNode } from "react";

export function Row({ label, hint, children }: { label: string; hint?: string; children?: ReactNode }) {
  return (
    <div
      data-row
      className="flex min-h-14 flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b py-3 last:border-0"
    >
      <div className="min-w-32 flex-1">
        <p className="font-medium">{label}</p>
        {hint && <p className="wrap-anywhere text-muted text-xs">{hint}</p>}
      </div>
      {children}
    </div>
  );
}
