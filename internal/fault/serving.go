package fault

// Why Parley cannot serve, or someone cannot sign in.
const (
	BadListen        Code = "bad_listen"       // address
	BadOrigin        Code = "bad_origin"       // address
	NeedsTLS         Code = "needs_tls"        // address
	PortBusy         Code = "port_busy"        // address
	CannotListen     Code = "cannot_listen"    // address, detail
	BadCertificate   Code = "bad_certificate"  // detail
	BadServingFile   Code = "bad_serving_file" // path
	NoNetwork        Code = "no_network"
	ServedByCommand  Code = "served_by_command"
	ServingOff       Code = "serving_off"
	OutOfPhonesReach Code = "out_of_phones_reach"
	WrongPassword    Code = "wrong_password"
	BadPassword      Code = "bad_password"   // least, most
	TooManyTries     Code = "too_many_tries" // seconds
	LinkSpent        Code = "link_spent"
	OwnersLink       Code = "owners_link"
	AccountDisabled  Code = "account_disabled" // name
	TooManyCalls     Code = "too_many_calls"
	UploadTooLarge   Code = "upload_too_large" // limit
)

// NotServing is for a link that would lead nowhere.
func NotServing() *Error {
	return New(ServingOff, "Parley is not being served, so a link would lead nowhere. Run `parley serve`, or switch it on in Settings → Serving, and try again.")
}
