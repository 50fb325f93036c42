import { ChevronDown, type LucideIcon } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./Button";
import { later } from "./later";
import type { MenuItem } from "./Menu";

const Menu = later(async () => (await import("./Menu")).Menu);

interface Props {
  icon: LucideIcon;
  /** What is being chosen, and what it is now. */
  label: string;
  value: string;
  items: MenuItem[];
}

/** A small button that shows a choice, and opens the menu of the others. */
export function Choose({ icon: Icon, label, value, items }: Props) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <span className="relative flex min-w-0 max-w-52">
      <Button
        ref={button}
        look="quiet"
        aria-label={`${label}: ${value}`}
        data-tip={label}
        aria-haspopup="menu"
        aria-expanded={open}
        disabled={!items.length}
        className="h-6.5! min-w-0 shrink! gap-1! px-1.5! font-normal! text-xs disabled:opacity-100!"
        onClick={() => setOpen(!open)}
      >
        <Icon className="size-3.5" />
        <span className="truncate">{value}</span>
        {items.length > 0 && <ChevronDown className="size-3" />}
      </Button>
      {open && (
        <Menu
          label={label}
          items={items}
          align="start"
          onClose={() => {
            setOpen(false);
            button.current?.focus();
          }}
        />
      )}
    </span>
  );
}
