package fault

// Why the desktop cannot be controlled.
const (
	NotX11    Code = "not_x11"
	NoDisplay Code = "no_display"
)
