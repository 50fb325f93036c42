import { type ComponentProps, type ReactNode, useRef } from "react";
import type { Model } from "../api/api.gen";
import { later } from "../ui/later";

const ModelMenu = later(async () => (await import("./ModelMenu")).ModelMenu);

interface Props {
  models: Model[];
  current: string;
  open: boolean;
  onOpenChange(open: boolean): void;
  onPick(ref: string): void;
  /** Draws the button that opens the menu. */
  children(button: ComponentProps<"button">): ReactNode;
}

export function ModelPicker({ models, current, open, onOpenChange, onPick, children }: Props) {
  const button = useRef<HTMLButtonElement>(null);

  function close() {
    onOpenChange(false);
    button.current?.focus();
  }

  return (
    <span className="relative flex min-w-0">
      {children({
        ref: button,
        "aria-haspopup": "dialog",
        "aria-expanded": open,
        onClick: () => onOpenChange(!open),
        onPointerEnter: ModelMenu.preload,
      })}
      {open && (
        <ModelMenu
          models={models}
          current={current}
          onClose={close}
          onPick={(ref) => {
            close();
            onPick(ref);
          }}
        />
      )}
    </span>
  );
}
