import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";

export function Select(props: ComponentProps<"select">) {
  return (
    <span className="relative block text-ink">
      <select className="field appearance-none pr-8" {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
    </span>
  );
}
