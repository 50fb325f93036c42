import type * as english from "../en/share";

export const shareFaults: typeof english.shareFaults = {};

export const share: typeof english.share = {
  share: { title: "分享對話" },
};
