export const browsingFaults = {
  no_browser: "No Chrome, Chromium or Edge was found on the computer that runs Parley. Install one of them.",
};

export const browsingTools = {
  browser: {
    title: "Browser",
    about: "Drives Chrome, Chromium or Edge, apart from your own sign-ins. Asks for each site.",
  },
  browser_go: { title: "Go to a page", about: "Opens an address in Parley's browser." },
  browser_read: { title: "Read the open page", about: "Sends the page's text to the model." },
  browser_click: { title: "Click on a page", about: "Clicks a link, a button or a box." },
  browser_type: { title: "Type on a page", about: "Fills in a field, or picks from a list." },
  browser_screenshot: { title: "Look at the open page", about: "Sends a picture of the page to the model." },
};

export const browsing = {
  page: {
    address: "Address",
    page: "Page",
    text: "Text",
    emptied: "None: the field is emptied",
    unnamed: "One with no name",
    reveal: "Show what is entered",
    afterwards: "Then",
    submit: "Press Enter",
    confirm: "Answer OK if the page asks to confirm",
    leadsTo: "Leads to",
    private: "This address is on the computer that runs Parley, or on its private network.",
    password: "This is a password field, so it asks every time.",
    kinds: {
      link: "Link",
      button: "Button",
      field: "Field",
      password: "Password field",
      select: "List",
      checkbox: "Checkbox",
      radio: "Option",
    },
    scopes: { go: "Opening pages on {{site}}", act: "Clicking and typing on {{site}}" },
  },
};
