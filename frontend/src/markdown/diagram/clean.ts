import DOMPurify from "dompurify";

/** Strips scripts, links, images and embedded HTML from an SVG, and returns it as XML. */
export function cleanSvg(svg: string): string {
  const fragment = DOMPurify.sanitize(svg, {
    USE_PROFILES: { svg: true, svgFilters: true },
    FORBID_TAGS: ["a", "image", "feImage", "foreignObject"],
    FORBID_ATTR: ["href", "xlink:href"],
    ADD_ATTR: ["dominant-baseline"],
    RETURN_DOM_FRAGMENT: true,
  });
  const root = fragment?.querySelector("svg");
  return root ? new XMLSerializer().serializeToString(root) : "";
}
