import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { LINK_PROTOCOLS, parseAddress } from "./address";
import { useHost } from "./host";

type Props = { address: string; children: ReactNode };

const MIDDLE_BUTTON = 1;

/**
 * Opens in the system browser; any other kind of address is only its text. With no
 * href, no gesture or menu can navigate the page, and hovering looks up no host.
 */
export function Link({ address, children }: Props): ReactNode {
  const host = useHost();
  const url = parseAddress(address, LINK_PROTOCOLS)?.href;
  if (!url) return <span title={address}>{children}</span>;
  return (
    // biome-ignore lint/a11y/useSemanticElements: an anchor could navigate
    <span
      className="md-link"
      role="link"
      tabIndex={0}
      title={url}
      onClick={(event) => isSelecting(event.currentTarget) || host.openLink(url)}
      onAuxClick={(event) => event.button === MIDDLE_BUTTON && host.openLink(url)}
      onKeyDown={(event) => event.key === "Enter" && !event.repeat && host.openLink(url)}
    >
      {children}
    </span>
  );
}

/** A drag that selects part of a link also ends in a click on it. */
function isSelecting(link: Element): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && link.contains(selection.anchorNode);
}

/** An image is a button until it is loaded, so the link around it goes beside it. */
export function LinkedImage({ address, children }: Props): ReactNode {
  return (
    <>
      {children}
      {parseAddress(address, LINK_PROTOCOLS) && (
        <Link address={address}>
          <ExternalLink className="md-link-icon" />
        </Link>
      )}
    </>
  );
}
