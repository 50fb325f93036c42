export const peopleFaults = {
  admins_only: "Only an administrator can do that. Ask one to do it, or to grant it to you.",
  signed_out: "You are not signed in. Sign in again.",
  owner_stays: "The owner of this machine is always an administrator, and cannot be disabled.",
  view_only: "You can chat with {{name}}, but not edit it. Ask its owner for Edit.",
  owner_only: "Only the owner of {{name}} can do that.",
  not_shared: "{{name}} is no longer shared with you. Choose another agent to go on with.",
  not_granted: "{{name}} is for administrators. Ask one to grant it to you.",
};

export const people = {};
