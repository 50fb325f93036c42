import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";

export interface MenuItem {
  icon: LucideIcon;
  label: string;
  danger?: boolean;
  run(): void;
}

interface Props {
  label: string;
  items: MenuItem[];
  onClose(): void;
}

/** An open menu, placed by its positioned parent. Its button stays a plain one, so that Radix loads only now. */
export function Menu({ label, items, onClose }: Props) {
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="pointer-events-none absolute inset-0" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          aria-label={label}
          aria-labelledby={undefined}
          className="floating min-w-44 p-1"
          onCloseAutoFocus={(event) => event.preventDefault()}
          onInteractOutside={keepOpenOnOwnButton}
        >
          {items.map(({ icon: Icon, label, danger, run }) => (
            <DropdownMenu.Item
              key={label}
              onSelect={(event) => {
                // Closed first, so that the focus is back on the button before a dialog takes it.
                event.preventDefault();
                onClose();
                run();
              }}
              className={`flex h-8 cursor-default items-center gap-2.5 rounded px-2 outline-none data-highlighted:bg-hover ${danger ? "text-danger" : ""}`}
            >
              <Icon className={danger ? "" : "text-muted"} />
              {label}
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
