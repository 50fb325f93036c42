/** Parses an absolute address as a browser would, and accepts it only with one of the given schemes. */
export function parseAddress(address: string, protocols: readonly string[]): URL | undefined {
  try {
    const url = new URL(address);
    return protocols.includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

export const IMAGE_PROTOCOLS = ["http:", "https:"];
export const LINK_PROTOCOLS = [...IMAGE_PROTOCOLS, "mailto:"];
