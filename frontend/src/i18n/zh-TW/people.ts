import type * as english from "../en/people";

export const peopleFaults: typeof english.peopleFaults = {
  admins_only: "這件事只有管理者可以做。請管理者處理，或授權給你。",
  signed_out: "你尚未登入，請重新登入。",
  owner_stays: "這台電腦的擁有者一定是管理者，也不能停用。",
  view_only: "你可以和「{{name}}」對話，但不能編輯。請它的擁有者給你「編輯」權限。",
  owner_only: "這件事只有「{{name}}」的擁有者可以做。",
  not_shared: "「{{name}}」已經不再分享給你。請改選另一個 Agent 繼續。",
  not_granted: "「{{name}}」只限管理者使用。請管理者授權給你。",
};

export const people: typeof english.people = {};
