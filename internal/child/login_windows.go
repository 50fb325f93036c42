package child

// loginPath is empty because every program on Windows starts with the user's PATH.
func loginPath() string { return "" }
