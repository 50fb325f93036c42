import { Ellipsis, type LucideIcon } from "lucide-react";
import { type MouseEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./Button";
import { later } from "./later";
import type { MenuItem } from "./Menu";

const Menu = later(async () => (await import("./Menu")).Menu);

interface Props {
  /** What the menu is of. */
  label: string;
  items: MenuItem[];
  /** The button's, if not the usual ones. */
  icon?: LucideIcon;
  name?: string;
  className?: string;
  tabIndex?: number;
}

/** For the onContextMenu of a row whose menu comes next. */
export function openMenuBeside(event: MouseEvent): void {
  event.preventDefault();
  event.currentTarget.nextElementSibling?.querySelector<HTMLElement>('[aria-haspopup="menu"]')?.click();
}

export function MoreMenu({ label, items, icon = Ellipsis, name, className = "", tabIndex }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <span className={`relative flex ${className}`}>
      <IconButton
        ref={button}
        icon={icon}
        label={name ?? t("conversation.more")}
        tabIndex={tabIndex}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <Menu
          label={label}
          items={items}
          onClose={() => {
            setOpen(false);
            button.current?.focus();
          }}
        />
      )}
    </span>
  );
}
