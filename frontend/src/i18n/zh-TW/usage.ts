import type * as english from "../en/usage";

export const usageFaults: typeof english.usageFaults = {};

export const usageNotices: typeof english.usageNotices = {};

export const usage: typeof english.usage = {
  usage: { title: "用量" },
};
