import type { ReactNode } from "react";

type Props = { as: "div" | "pre" | "span"; className: string; label?: string; children: ReactNode };

/** Scrolls wide content sideways. WebKit lets the keyboard into a scrolling box only if it has a tab index. */
export function Scroller({ as: Box, className, label, children }: Props): ReactNode {
  return (
    <Box className={`md-scroll ${className}`} role="group" aria-label={label} tabIndex={0}>
      {children}
    </Box>
  );
}
