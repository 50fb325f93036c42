import type { ServingSetup } from "../api/api.gen";

export const ways = ["local", "selfSigned", "certificate", "proxy"] as const;

export type Way = (typeof ways)[number];

/** A set-up as its form holds it. The fields of other ways keep what was typed. */
export interface Draft {
  way: Way;
  host: string;
  port: string;
  certificate: string;
  key: string;
  origin: string;
}

const loopback = "127.0.0.1";
const usualPort = "7275";

export const usualHost = (way: Way) => (way === "local" || way === "proxy" ? loopback : "0.0.0.0");

export function draftOf({
  listen = "",
  certificate = "",
  key = "",
  origin = "",
  proxy,
  selfSigned,
}: ServingSetup): Draft {
  const way = proxy ? "proxy" : selfSigned ? "selfSigned" : certificate ? "certificate" : "local";
  const [, host, port] = /^(?:\[?(.*?)\]?:)?(\d+)$/.exec(listen) ?? [];
  return { way, host: host ?? (listen ? loopback : usualHost(way)), port: port ?? usualPort, certificate, key, origin };
}

export function setupOf({ way, host, port, certificate, key, origin }: Draft): ServingSetup {
  const address = host.trim().replace(/^\[|\]$/g, "") || usualHost(way);
  const listen = `${address.includes(":") ? `[${address}]` : address}:${port.trim() || usualPort}`;
  switch (way) {
    case "local":
      return { listen };
    case "selfSigned":
      return { listen, origin: origin.trim(), selfSigned: true };
    case "certificate":
      return { listen, origin: origin.trim(), certificate: certificate.trim(), key: key.trim() };
    case "proxy":
      return { listen, origin: origin.trim(), proxy: true };
  }
}
