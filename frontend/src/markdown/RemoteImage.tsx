import { ImageIcon, ImageOff, LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IMAGE_PROTOCOLS, parseAddress } from "./address";
import { useHost } from "./host";

type State = { status: "idle" | "loading" | "failed" } | { status: "loaded"; data: string };

const ICONS = { idle: ImageIcon, loading: LoaderCircle, failed: ImageOff };

/** Fetches nothing until clicked, since an address can carry the conversation away. */
export function RemoteImage({ address, alt }: { address: string; alt: string }): ReactNode {
  const host = useHost();
  const [state, setState] = useState<State>({ status: "idle" });
  const url = parseAddress(address, IMAGE_PROTOCOLS);
  if (!url) return alt || address;

  const fail = () => setState({ status: "failed" });
  if (state.status === "loaded") return <img className="md-image" src={state.data} alt={alt} onError={fail} />;

  const load = () => {
    if (state.status === "loading") return;
    setState({ status: "loading" });
    host.loadImage(url.href).then((data) => setState({ status: "loaded", data }), fail);
  };
  const Icon = ICONS[state.status];
  return (
    <button
      type="button"
      className="md-placeholder"
      title={url.href}
      data-status={state.status}
      aria-busy={state.status === "loading"}
      onClick={load}
    >
      <Icon />
      <span>
        {alt && <span className="md-alt">{alt} </span>}
        <span aria-live="polite">
          {state.status === "failed" ? host.labels.imageFailed(url.host) : host.labels.loadImage(url.host)}
        </span>
      </span>
    </button>
  );
}
