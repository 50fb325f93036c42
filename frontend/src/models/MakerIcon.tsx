import anthropic from "@lobehub/icons-static-svg/icons/claude.svg?no-inline";
import cohere from "@lobehub/icons-static-svg/icons/cohere.svg?no-inline";
import deepseek from "@lobehub/icons-static-svg/icons/deepseek.svg?no-inline";
import google from "@lobehub/icons-static-svg/icons/gemini.svg?no-inline";
import huggingface from "@lobehub/icons-static-svg/icons/huggingface.svg?no-inline";
import meta from "@lobehub/icons-static-svg/icons/meta.svg?no-inline";
import microsoft from "@lobehub/icons-static-svg/icons/microsoft.svg?no-inline";
import minimax from "@lobehub/icons-static-svg/icons/minimax.svg?no-inline";
import mistral from "@lobehub/icons-static-svg/icons/mistral.svg?no-inline";
import moonshot from "@lobehub/icons-static-svg/icons/moonshot.svg?no-inline";
import openai from "@lobehub/icons-static-svg/icons/openai.svg?no-inline";
import qwen from "@lobehub/icons-static-svg/icons/qwen.svg?no-inline";
import xai from "@lobehub/icons-static-svg/icons/xai.svg?no-inline";
import zhipu from "@lobehub/icons-static-svg/icons/zhipu.svg?no-inline";
import { Box } from "lucide-react";

const icons: Record<string, string> = {
  anthropic,
  cohere,
  deepseek,
  google,
  huggingface,
  meta,
  microsoft,
  minimax,
  mistral,
  moonshot,
  openai,
  qwen,
  xai,
  zhipu,
};

/** The maker's mark as a mask, so that it takes the colour of the text. */
export function MakerIcon({ maker }: { maker: string }) {
  const icon = icons[maker];
  if (!icon) return <Box />;
  const mask = `url("${icon}") center / contain no-repeat`;
  return <span data-maker={maker} className="size-4 shrink-0 bg-current" style={{ mask, WebkitMask: mask }} />;
}
