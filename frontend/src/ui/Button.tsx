import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const looks = {
  plain: "border border-line-strong bg-raised hover:bg-hover",
  quiet: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover",
  primary: "bg-accent-fill text-white outline-offset-1 hover:brightness-95",
  danger: "bg-danger-fill text-white outline-offset-1 hover:brightness-95",
};

type Props = ComponentProps<"button"> & { look?: keyof typeof looks };

const common = "inline-flex shrink-0 items-center justify-center disabled:opacity-45 aria-disabled:opacity-45";

export function Button({ look = "plain", className = "", ...props }: Props) {
  return (
    <button
      type="button"
      className={`${common} h-8 gap-1.5 whitespace-nowrap rounded-md px-3 font-medium ${looks[look]} ${className}`}
      {...props}
    />
  );
}

interface IconProps extends Props {
  icon: LucideIcon;
  /** Its name, for screen readers and the tooltip. */
  label: string;
}

export function IconButton({ icon: Icon, label, look = "quiet", className = "", ...props }: IconProps) {
  return (
    <button
      type="button"
      aria-label={label}
      data-tip={label}
      className={`${common} size-7 rounded-md ${looks[look]} ${className}`}
      {...props}
    >
      <Icon />
    </button>
  );
}
