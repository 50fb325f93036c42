import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";

export interface MenuItem {
  icon?: LucideIcon;
  label: string;
  hint?: string;
  /** Set for one of several choices. */
  checked?: boolean;
  /** Keeps the menu open, for a choice that goes with others. */
  stays?: boolean;
  danger?: boolean;
  run(): void;
}

interface Props {
  label: string;
  items: MenuItem[];
  align?: "start" | "end";
  onClose(): void;
}

/** An open menu, placed by its positioned parent. Its button stays a plain one, so that Radix loads only now. */
export function Menu({ label, items, align = "end", onClose }: Props) {
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="pointer-events-none absolute inset-0" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          aria-label={label}
          aria-labelledby={undefined}
          className="floating max-h-[min(26rem,var(--radix-dropdown-menu-content-available-height))] min-w-44 max-w-[min(24rem,95vw)] overflow-y-auto p-1"
          onCloseAutoFocus={(event) => event.preventDefault()}
          onInteractOutside={keepOpenOnOwnButton}
        >
          {items.map(({ icon: Icon = Check, label, hint, checked, stays, danger, run }) => (
            <DropdownMenu.Item
              key={label + hint}
              textValue={label}
              {...(checked !== undefined && {
                role: stays ? "menuitemcheckbox" : "menuitemradio",
                "aria-checked": checked,
              })}
              onSelect={(event) => {
                // Closed first, so that the focus is back on the button before a dialog takes it.
                event.preventDefault();
                if (!stays) onClose();
                run();
              }}
              className={`flex min-h-8 cursor-default items-center gap-2.5 rounded px-2 py-1 outline-none data-highlighted:bg-selected ${danger ? "text-danger" : ""}`}
            >
              <Icon
                className={checked === false ? "invisible" : checked ? "text-accent" : danger ? "" : "text-muted"}
              />
              <span className="wrap-anywhere min-w-0">
                {label}
                {hint && <span className="line-clamp-2 text-muted text-xs">{hint}</span>}
              </span>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Leaves a press on the popup's own button to that button, which would otherwise open it again. */
export function keepOpenOnOwnButton(event: Event): void {
  if ((event.target as Element).closest("[aria-haspopup][aria-expanded=true]")) event.preventDefault();
}
