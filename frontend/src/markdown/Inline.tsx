// biome-ignore-all lint/suspicious/noArrayIndexKey: text only grows at its end, so a position is an identity

import type { Links, Token, Tokens } from "marked";
import { createContext, memo, type ReactNode, use } from "react";
import { Link, LinkedImage } from "./Link";
import { MAX_DEPTH } from "./limits";
import { Formula } from "./maths/Formula";
import { PlainText } from "./PlainText";
import { decodeEntities } from "./parse/entities";
import { type Inline as InlineToken, parseInline } from "./parse/inline";
import { RemoteImage } from "./RemoteImage";

const NO_DEFINITIONS: Links = Object.create(null);

export const DefinitionsContext = createContext(NO_DEFINITIONS);

type Place = { inCell: boolean; depth: number };

export const Inline = memo(function Inline({ text, inCell = false }: { text: string; inCell?: boolean }): ReactNode {
  const source = text.trim();
  // A definition may arrive long after its use; only text that could hold a reference listens for one.
  const definitions = /\](?!\()/.test(source) ? use(DefinitionsContext) : NO_DEFINITIONS;
  const tokens = parseInline(source, definitions);
  return tokens ? draw(tokens, { inCell, depth: 0 }) : <PlainText text={text} />;
});

function draw(tokens: readonly (Token | InlineToken)[], { inCell, depth }: Place): ReactNode[] {
  const inside = { inCell, depth: depth + 1 };
  return (tokens as readonly InlineToken[]).map((token, key) => {
    if (depth > MAX_DEPTH) return token.raw;
    switch (token.type) {
      case "text":
        return decodeEntities(token.raw);
      case "escape":
        return token.text;
      case "strong":
        return <strong key={key}>{draw(token.tokens, inside)}</strong>;
      case "em":
        return <em key={key}>{draw(token.tokens, inside)}</em>;
      case "del":
        return <del key={key}>{draw(token.tokens, inside)}</del>;
      case "codespan":
        return <code key={key}>{token.text}</code>;
      case "br":
        return <br key={key} />;
      case "html":
        return inCell ? <br key={key} /> : token.raw;
      case "maths":
        return <Formula key={key} tex={token.tex} source={token.raw} display={token.display} />;
      case "image": {
        const address = decodeEntities(token.href);
        return <RemoteImage key={`${key} ${address}`} address={address} alt={decodeEntities(token.text)} />;
      }
      case "link":
        return drawLink(token, key, inside);
      default:
        return token.raw;
    }
  });
}

function drawLink(link: Tokens.Link, key: number, place: Place): ReactNode {
  const View = holdsImage(link.tokens) ? LinkedImage : Link;
  return (
    <View key={key} address={link.autolink ? link.href : decodeEntities(link.href)}>
      {link.autolink ? link.text : link.text ? draw(link.tokens, place) : link.href}
    </View>
  );
}

function holdsImage(tokens: readonly Token[]): boolean {
  return tokens.some((token) => token.type === "image" || ("tokens" in token && holdsImage(token.tokens ?? [])));
}
