package fault

// NoBrowser is why the browser tools are left out.
const NoBrowser Code = "no_browser"
