package protocol

// OwnPageHeader is on every response of Parley's server, so that its browser tools know it under any name.
const OwnPageHeader = "Parley-Page"
