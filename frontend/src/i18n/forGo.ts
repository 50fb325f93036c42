import { en } from "./en";
import { zhTW } from "./zh-TW";

function flat(words: object, prefix = ""): [string, string][] {
  return Object.entries(words).flatMap(([key, value]): [string, string][] =>
    typeof value === "string" ? [[prefix + key, value]] : flat(value, `${prefix}${key}.`),
  );
}

const shared = /^(fault|notice|limits|starters|coding\.approvals)\.|^builtIn\.\w+\.title$/;
const sharedIn = (words: object) => Object.fromEntries(flat(words).filter(([key]) => shared.test(key)));

/** The sentences that the terminal says too. `go run ./build generate` writes them to internal/words. */
export const json = JSON.stringify({ en: sharedIn(en), "zh-TW": sharedIn(zhTW) }, null, 1);
